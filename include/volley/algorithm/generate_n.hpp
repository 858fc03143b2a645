#pragma once

#include <volley/algorithm/generate.hpp>

namespace volley {

/// `generate_n(first, n, g)`: `generate` of `n` elements. Gives `first + n`.
/// Waits: no. Scratch: none.
inline constexpr auto generate_n =
    detail::algorithm<"to, value, other">("generate_n", [](auto& call, auto& out, auto& size, auto& generator) {
      return out.at(detail::map(call, detail::generated(generator, detail::count_of(size)), out));
    });

}  // namespace volley
