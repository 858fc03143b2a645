#pragma once

#include <volley/algorithm/generate.hpp>

namespace volley {

/// `generate_n(first, n, g)`: `generate` of `n` elements. Gives `first + n`.
/// Waits: no. Scratch: none.
inline constexpr detail::algorithm generate_n(
    "generate_n",
    detail::form<detail::role::to>([](detail::call& self, const auto& out, const auto& size, const auto& generator) {
      return out.at(detail::map(self, detail::generated(generator, detail::count_of(size)), out));
    }));

}  // namespace volley
