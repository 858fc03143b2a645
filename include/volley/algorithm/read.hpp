#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `read(it)`: a future of the element at a known or pending position.
/// Waits: no. Scratch: none.
inline constexpr auto read = detail::algorithm<"from">("read", [](auto& call, auto& in) {
  const auto cell = call.temporary(in.element(), 1);
  detail::map(call, detail::first_of(call, in, 1), cell);
  return detail::typed<detail::value_t<decltype(in)>>(call.value_of(cell));
});

}  // namespace volley
