#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `write(it, value)`: sets the element at a known or pending position.
/// Waits: no. Scratch: none.
inline constexpr auto write = detail::algorithm<"to, value">("write", [](auto& call, auto& out, auto& value) {
  detail::map(call, detail::repeated(detail::value_term(value), 1), out);
});

}  // namespace volley
