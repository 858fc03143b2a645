#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `fill(range, value)`
/// Waits: no. Scratch: none.
inline constexpr detail::algorithm fill(
    "fill", detail::form<detail::role::inout>([](detail::call& self, const auto& out, const auto& value) {
      detail::map(self, detail::repeated(detail::value_term(value), out.size()), out);
    }));

}  // namespace volley
