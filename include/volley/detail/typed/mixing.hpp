#pragma once

#include <limits>
#include <type_traits>
#include <utility>

#include <volley/detail/algorithm/mixed.hpp>
#include <volley/detail/typed/compose.hpp>

// Two sorted inputs, which the primitives need to be of one type.
namespace volley::detail {

/// Whether every `From` becomes a `To` that compares and converts as it does itself.
template <class From, class To>
constexpr bool widens() {
  if constexpr (std::is_arithmetic_v<From> && std::is_arithmetic_v<To>) {
    return std::is_integral_v<From> == std::is_integral_v<To> && std::is_signed_v<From> <= std::is_signed_v<To> &&
           std::numeric_limits<From>::digits <= std::numeric_limits<To>::digits;
  } else {
    return std::is_same_v<From, To>;
  }
}

template <class First, class Second, class... Less>
two_inputs ordered_inputs(const First& first, const Second& second, const Less&... before) {
  using left = value_t<First>;
  using right = value_t<Second>;
  // C++ cannot compare two different structs, so the second is taken member by member as the first.
  constexpr bool are_structs = boost::describe::has_describe_members<left>::value;
  if constexpr (std::is_same_v<left, right> || are_structs || (sizeof...(Less) == 0 && widens<right, left>())) {
    return {first, converted(second, first.element()), first.order(before...)};
  } else if constexpr (sizeof...(Less) == 0 && widens<left, right>()) {
    return {converted(first, second.element()), second, second.order()};
  } else {
    const auto& order = nth<0>(before..., less);
    return tagged_inputs(first, second,
                         {trace_binary<bool, left, left>(order), trace_binary<bool, left, right>(order),
                          trace_binary<bool, right, left>(order), trace_binary<bool, right, right>(order)});
  }
}

}  // namespace volley::detail
