#pragma once

#include <functional>

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `exclusive_scan(in, out[, init[, op]])`: `op` is associative; sums have the type of `init`.
/// Waits: no. Scratch: one value for each tile.
inline constexpr auto exclusive_scan = detail::algorithm<"in, to, [value, binary]">(
    "exclusive_scan", [](auto& call, auto& in, auto& out, auto&... init_and_op) {
      return out.at(detail::scan(call, detail::exclusive(in, out, init_and_op...)));
    });

}  // namespace volley
