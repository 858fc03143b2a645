#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `fill_n(first, n, value)`: gives `first + n`.
/// Waits: no. Scratch: none.
inline constexpr detail::algorithm fill_n(
    "fill_n",
    detail::form<detail::role::to>([](detail::call& self, const auto& out, const auto& size, const auto& value) {
      return out.at(detail::map(self, detail::repeated(detail::value_term(value), detail::count_of(size)), out));
    }));

}  // namespace volley
