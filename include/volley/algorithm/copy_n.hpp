#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `copy_n(first, n, out)`: `copy` of `n` elements.
/// Waits: no. Scratch: none, unless they overlap.
inline constexpr auto copy_n =
    detail::algorithm<"from, value, to">("copy_n", [](auto& call, auto& in, auto& size, auto& out) {
      return out.at(detail::map(call, detail::first_of(call, in, detail::count_of(size)), out));
    });

}  // namespace volley
