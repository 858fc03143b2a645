#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `fill_n(first, n, value)`: gives `first + n`.
/// Waits: no. Scratch: none.
inline constexpr auto fill_n =
    detail::algorithm<"to, value, value">("fill_n", [](auto& call, auto& out, auto& size, auto& value) {
      return out.at(detail::map(call, detail::repeated(detail::value_term(value), detail::count_of(size)), out));
    });

}  // namespace volley
