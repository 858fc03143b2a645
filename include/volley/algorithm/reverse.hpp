#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `reverse(range)`
/// Waits: no. Scratch: none.
inline constexpr auto reverse =
    detail::algorithm<"inout">("reverse", [](auto& call, auto& elements) { detail::reverse(call, elements); });

}  // namespace volley
