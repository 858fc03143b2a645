#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `rotate_copy(first, middle, last, out)` or `rotate_copy(in, middle, out)`: gives the end of the output.
/// Waits: no. Scratch: none, unless they overlap.
inline constexpr auto rotate_copy =
    detail::algorithm<"in, middle, to">("rotate_copy", [](auto& call, auto& in, auto& head, auto& out) {
      return out.at(detail::rotate_copy(call, in, detail::middle_of(call, in, head), out));
    });

}  // namespace volley
