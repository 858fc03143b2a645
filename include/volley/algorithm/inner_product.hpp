#pragma once

#include <functional>
#include <type_traits>

#include <volley/algorithm/accumulate.hpp>

namespace volley {

/// `inner_product(in, in2, init[, op, f])`: `accumulate` of what `f` gives. A floating-point sum with the default
/// operators is regrouped, as by `transform_reduce`.
/// Waits: no. Scratch: one value for each work-group.
inline constexpr detail::algorithm inner_product(
    "inner_product",
    detail::form<detail::role::in, detail::role::from, detail::role::value>(
        []<class Init, class Op = std::plus<>, class F = std::multiplies<>>(detail::call& self, const auto& in,
                                                                            const auto& in2, const Init& init,
                                                                            const Op& op = {}, const F& function = {}) {
          const auto products = detail::applied(detail::zip_inputs(self, in, in2), detail::unpacking(function));
          if constexpr (std::is_same_v<Op, std::plus<>> && std::is_floating_point_v<detail::value_of_t<Init>>) {
            return detail::fold(self, products, init, op);
          } else {
            return detail::fold_in_order(self, products, init, op);
          }
        }));

}  // namespace volley
