#pragma once

#include <volley/detail/primitive/images.hpp>
#include <volley/detail/typed/algorithm.hpp>

namespace volley {

/// `transpose(in, out)`: copies `in` with its axes in reverse order.
/// Waits: no. Scratch: none, unless they overlap.
inline constexpr auto transpose =
    detail::algorithm<"in, to">("transpose", [](auto& call, auto& in, auto& out) { detail::transpose(call, in, out); });

}  // namespace volley
