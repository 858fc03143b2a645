#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `iota(range, start)`: writes `start + i` at each position `i`.
/// Waits: no. Scratch: none.
inline constexpr auto iota = detail::algorithm<"inout, value">("iota", [](auto& call, auto& out, auto& start) {
  detail::map(call, detail::counting(detail::value_term(start), out.size()), out);
});

}  // namespace volley
