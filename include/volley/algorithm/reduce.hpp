#pragma once

#include <functional>

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `reduce(in[, init[, op]])`: folds with an associative `op`, by default `+`, in the type of `init`.
/// Waits: no. Scratch: one value for each work-group.
inline constexpr detail::algorithm reduce(
    "reduce", detail::form<detail::role::in>([]<class In, class Init = detail::value_t<In>, class Op = std::plus<>>(
                                                 detail::call& self, const In& in, const Init& init = {},
                                                 const Op& op = {}) { return detail::fold(self, in, init, op); }));

}  // namespace volley
