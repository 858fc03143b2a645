#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `transform_inclusive_scan(in, out, op, f[, init])`: `inclusive_scan` of what `f` gives.
/// Waits: no. Scratch: one value for each tile.
inline constexpr auto transform_inclusive_scan = detail::algorithm<"in, to, binary, unary, [value]">(
    "transform_inclusive_scan", [](auto& call, auto& in, auto& out, auto& op, auto& function, auto&... init) {
      return out.at(detail::scan(call, detail::inclusive(in.applied(function), out, op, init...)));
    });

}  // namespace volley
