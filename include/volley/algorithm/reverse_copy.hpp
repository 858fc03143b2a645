#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `reverse_copy(in, out)`: gives the end of the output.
/// Waits: no. Scratch: none, unless they overlap.
inline constexpr detail::algorithm reverse_copy(
    "reverse_copy",
    detail::form<detail::role::in, detail::role::to>([](detail::call& self, const auto& in, const auto& out) {
      return out.at(detail::map(self, detail::reversed(in), out));
    }));

}  // namespace volley
