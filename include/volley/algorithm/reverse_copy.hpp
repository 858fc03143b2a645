#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `reverse_copy(in, out)`: gives the end of the output.
/// Waits: no. Scratch: none, unless they overlap.
inline constexpr auto reverse_copy = detail::algorithm<"in, to">("reverse_copy", [](auto& call, auto& in, auto& out) {
  return out.at(detail::map(call, detail::reversed(in), out));
});

}  // namespace volley
