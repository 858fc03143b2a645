#pragma once

#include <utility>

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `partition_copy(in, out_true, out_false, pred)`: stable. Gives the ends of both outputs.
/// Waits: no. Scratch: one count for each tile.
inline constexpr auto partition_copy = detail::algorithm<"in, to, to, unary">(
    "partition_copy", [](auto& call, auto& in, auto& passed, auto& failed, auto& pred) {
      const auto kept = detail::select(call, {detail::with_flags(in, in.predicate(pred)), passed, failed});
      return std::pair(passed.at(kept), failed.at(in.size() - kept));
    });

}  // namespace volley
