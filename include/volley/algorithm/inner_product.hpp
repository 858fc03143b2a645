#pragma once

#include <functional>
#include <type_traits>

#include <volley/algorithm/accumulate.hpp>

namespace volley {
namespace detail {

template <class In, class In2, class Init, class Op = std::plus<>, class... F>
auto sum_products(call& self, const In& in, const In2& in2, const Init& init, const Op& op = {}, const F&... function) {
  const auto products = combined(self, in, in2, function...);
  if constexpr (std::is_same_v<Op, std::plus<>> && std::is_floating_point_v<value_of_t<Init>>) {
    return fold(self, products, init, op);
  } else {
    return fold_in_order(self, products, init, op);
  }
}

}  // namespace detail

/// `inner_product(in, in2, init[, op, f])`: `accumulate` of what `f` gives. A floating-point sum with the default
/// operators is regrouped, as by `transform_reduce`.
/// Waits: no. Scratch: one value for each work-group.
inline constexpr auto inner_product = detail::algorithm<"in, from, value, [binary, binary]">(
    "inner_product", [](auto& call, auto& in, auto& in2, auto& init, auto&... functions) {
      return detail::sum_products(call, in, in2, init, functions...);
    });

}  // namespace volley
