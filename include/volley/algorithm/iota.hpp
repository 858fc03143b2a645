#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `iota(range, start)`: writes `start + i` at each position `i`.
/// Waits: no. Scratch: none.
inline constexpr detail::algorithm iota(
    "iota", detail::form<detail::role::inout>([](detail::call& self, const auto& out, const auto& start) {
      detail::map(self, detail::counting(detail::value_term(start), out.size()), out);
    }));

}  // namespace volley
