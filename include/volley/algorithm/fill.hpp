#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `fill(range, value)`
/// Waits: no. Scratch: none.
inline constexpr auto fill = detail::algorithm<"inout, value">("fill", [](auto& call, auto& out, auto& value) {
  detail::map(call, detail::repeated(detail::value_term(value), out.size()), out);
});

}  // namespace volley
