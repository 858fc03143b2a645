#pragma once

#include <functional>

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `reduce(in[, init[, op]])`: folds with an associative `op`, by default `+`, in the type of `init`.
/// Waits: no. Scratch: one value for each work-group.
inline constexpr auto reduce = detail::algorithm<"pass, [value, binary]">(
    "reduce", [](auto& call, auto& in, auto&... init_and_op) { return detail::fold(call, in, init_and_op...); });

}  // namespace volley
