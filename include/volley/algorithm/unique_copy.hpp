#pragma once

#include <functional>

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `unique_copy(in, out[, same])`: copies the first element of each run. Gives the end of the output.
/// Waits: no. Scratch: one count for each tile.
inline constexpr auto unique_copy =
    detail::algorithm<"in, to, [binary]">("unique_copy", [](auto& call, auto& in, auto& out, auto&... same) {
      return out.at(detail::unique(call, in, out, in.equivalence(same...)));
    });

}  // namespace volley
