#pragma once

#include <functional>

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `inclusive_scan(in, out[, op[, init]])`: `op` is associative; sums have the type of `init`, or else of the input.
/// Waits: no. Scratch: one value for each tile.
inline constexpr auto inclusive_scan = detail::algorithm<"in, to, [binary, value]">(
    "inclusive_scan", [](auto& call, auto& in, auto& out, auto&... op_and_init) {
      return out.at(detail::scan(call, detail::inclusive(in, out, op_and_init...)));
    });

}  // namespace volley
