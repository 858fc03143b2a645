#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `remove_copy_if(in, out, pred)`: copies all but the elements for which `pred` holds. Stable. Gives the end of the
/// output.
/// Waits: no. Scratch: one count for each tile.
inline constexpr auto remove_copy_if =
    detail::algorithm<"in, to, unary">("remove_copy_if", [](auto& call, auto& in, auto& out, auto& pred) {
      return out.at(detail::select_if(call, in, out, detail::negated(in.predicate(pred))));
    });

}  // namespace volley
