#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `remove_copy(in, out, value)`: copies all but the elements that equal `value`. Stable. Gives the end of the output.
/// Waits: no. Scratch: one count for each tile.
inline constexpr auto remove_copy =
    detail::algorithm<"in, to, value">("remove_copy", [](auto& call, auto& in, auto& out, auto& value) {
      return out.at(detail::select_if(call, in, out, detail::negated(in.equal_to(value))));
    });

}  // namespace volley
