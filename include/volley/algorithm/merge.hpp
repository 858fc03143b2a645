#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `merge(in, in2, out[, less])`: stable. Gives the end of the output.
/// Waits: no. Scratch: one position for each tile.
inline constexpr auto merge =
    detail::algorithm<"in, in, to, [binary]">("merge", [](auto& call, auto& in, auto& in2, auto& out, auto&... before) {
      return out.at(detail::merge(call, in, in2, out, in.order(before...)));
    });

}  // namespace volley
