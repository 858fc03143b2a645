#pragma once

#include <functional>
#include <type_traits>

#include <volley/detail/primitive/fold_left.hpp>
#include <volley/detail/typed/comparing.hpp>

namespace volley {

namespace detail {

/// Whether `op` gives the same if each `Element` is first converted to `Sum`, supposing that it is exact.
template <class Sum, class Element, class Op>
constexpr bool may_convert_first() {
  if constexpr (std::is_integral_v<Sum> && std::is_integral_v<Element>) {
    return std::is_same_v<std::common_type_t<Sum, Element>, Sum> || std::is_same_v<Op, std::plus<>>;
  } else {
    return std::is_same_v<Sum, Element>;
  }
}

template <class In, class Init, class Op = std::plus<>>
auto fold_in_order(call& self, const In& in, const Init& init, const Op& op = {}) {
  using sum = value_of_t<Init>;
  if constexpr (may_convert_first<sum, value_t<In>, Op>()) {
    if (is_exact(trace_binary<sum, sum>(op), type_of<sum>())) return fold(self, in, init, op);
  }
  return typed<sum>(fold_left(self, in, value_term(init), trace_binary<sum, sum, value_t<In>>(op)));
}

}  // namespace detail

/// `accumulate(in, init[, op])`: a true left fold. It is parallel only for a plain sum, product, minimum, maximum or
/// bitwise operation of integers; `reduce` always is.
/// Waits: no. Scratch: one value for each work-group.
inline constexpr auto accumulate = detail::algorithm<"pass, value, [binary]">(
    "accumulate",
    [](auto& call, auto& in, auto& init, auto&... op) { return detail::fold_in_order(call, in, init, op...); });

}  // namespace volley
