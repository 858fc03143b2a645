#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>
#include <volley/detail/typed/middle.hpp>

namespace volley {

/// `rotate_copy(first, middle, last, out)` or `rotate_copy(in, middle, out)`: gives the end of the output.
/// Waits: no. Scratch: none, unless they overlap.
inline constexpr detail::algorithm rotate_copy(
    "rotate_copy", detail::form_with_middle<detail::role::in, detail::role::to>([](detail::call& self, const auto& in,
                                                                                   const auto& head, const auto& out) {
      return out.at(detail::rotate_copy(self, in, detail::middle_of(self, in, head), out));
    }));

}  // namespace volley
