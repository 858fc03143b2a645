#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `to_host(in)`: a future of a `std::vector` with the elements as they are at this point of the program.
/// Waits: no. Scratch: pinned host memory for the upper bound of the size.
inline constexpr auto to_host = detail::algorithm<"pass">("to_host", [](auto& call, auto& in) {
  return detail::download<detail::value_t<decltype(in)>>{detail::snapshot(call, in)};
});

}  // namespace volley
