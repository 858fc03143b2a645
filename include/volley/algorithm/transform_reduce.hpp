#pragma once

#include <functional>

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `transform_reduce(in, init, op, f)` and `transform_reduce(in, in2, init[, op, f])`: `reduce` of what `f` gives.
/// Waits: no. Scratch: one value for each work-group.
inline constexpr detail::algorithm transform_reduce(
    "transform_reduce",
    detail::form<detail::role::in, detail::role::from, detail::role::value>(
        []<class Op = std::plus<>, class F = std::multiplies<>>(detail::call& self, const auto& in, const auto& in2,
                                                                const auto& init, const Op& op = {},
                                                                const F& function = {}) {
          return detail::fold(self, detail::applied(detail::zip_inputs(self, in, in2), detail::unpacking(function)),
                              init, op);
        }),
    detail::form<detail::role::in>([](detail::call& self, const auto& in, const auto& init, const auto& op,
                                      const auto& function) {
      return detail::fold(self, detail::applied(in, function), init, op);
    }));

}  // namespace volley
