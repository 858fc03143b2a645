#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `copy_n(first, n, out)`: `copy` of `n` elements.
/// Waits: no. Scratch: none, unless they overlap.
inline constexpr detail::algorithm copy_n(
    "copy_n",
    detail::form<detail::role::from, detail::role::value, detail::role::to>([](detail::call& self, const auto& in,
                                                                               const auto& size, const auto& out) {
      return out.at(
          detail::map(self, detail::fit(self, in, detail::count_of(size), detail::fault::input_too_short), out));
    }));

}  // namespace volley
