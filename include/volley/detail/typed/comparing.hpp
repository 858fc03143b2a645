#pragma once

#include <functional>
#include <type_traits>
#include <utility>

#include <volley/detail/algorithm/compare.hpp>
#include <volley/detail/primitive/set_operation.hpp>
#include <volley/detail/typed/mixing.hpp>

// The typed pieces of the algorithms that compare elements with values, or with those of another range.
namespace volley::detail {

/// Takes an element of each, in that order.
template <class Left, class Right, class Same = std::equal_to<>>
binary equality_between(const Left& /*left*/, const Right& /*right*/, const Same& same = {}) {
  return trace_binary<bool, value_t<Left>, value_t<Right>>(same);
}

template <class Left, class Right, class Less = decltype(less)>
binary order_between(const Less& before = {}) {
  return trace_binary<bool, Left, Right>(before);
}

/// Whether an element lies before the lower bound of a `Value`.
template <class Value, class In, class... Less>
binary below_lower_bound(const In& /*in*/, const Less&... before) {
  return order_between<value_t<In>, Value>(before...);
}

template <class Value, class In, class... Less>
binary below_upper_bound(const In& /*in*/, const Less&... before) {
  return negated(exchanged(order_between<Value, value_t<In>>(before...)));
}

/// An algorithm over two ranges and an equivalence, of which the second range may lack its end.
template <class Body>
constexpr auto two_range_algorithm(const char* name, Body body) {
  const auto with_end = [body](call& self, const auto& in, const auto& in2, const auto&... same) {
    const auto beside = first_of(self, in2, in.size());
    return body(self, in, beside, same...);
  };
  return algorithm<"in, in, [binary]">(name, body).template also<"in, from, [binary]">(with_end);
}

template <class T, class Same>
inline constexpr bool is_equality = std::is_same_v<Same, std::equal_to<>> || std::is_same_v<Same, std::equal_to<T>>;

template <class Text, class Pattern, class... Matches>
search_job search_of(const Text& text, const Pattern& pattern, const Matches&... matches) {
  using item = value_t<Text>;
  constexpr bool is_equivalence = std::is_same_v<item, value_t<Pattern>> && (is_equality<item, Matches> && ...);
  return {text, pattern, equality_between(text, pattern, matches...),
          is_equivalence ? matching::equivalence : matching::arbitrary};
}

template <set_kind Kind>
constexpr auto set_algorithm(const char* name) {
  return algorithm<"in, in, to, [binary]">(name, [](call& self, auto& in, auto& in2, auto& out, auto&... before) {
    const two_inputs both = ordered_inputs(in, in2, before...);
    return out.at(set_operation(self, Kind, both.first, both.second, both.into(out), both.less));
  });
}

}  // namespace volley::detail
