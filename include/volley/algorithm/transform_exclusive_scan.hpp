#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `transform_exclusive_scan(in, out, init, op, f)`: `exclusive_scan` of what `f` gives.
/// Waits: no. Scratch: one value for each tile.
inline constexpr auto transform_exclusive_scan = detail::algorithm<"in, to, value, binary, unary">(
    "transform_exclusive_scan", [](auto& call, auto& in, auto& out, auto& init, auto& op, auto& function) {
      return out.at(detail::scan(call, detail::exclusive(in.applied(function), out, init, op)));
    });

}  // namespace volley
