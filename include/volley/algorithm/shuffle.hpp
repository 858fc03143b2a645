#pragma once

#include <concepts>
#include <cstdint>

#include <volley/random/engine.hpp>

namespace volley {

namespace detail {

template <class G>
concept host_generator = requires(G& generator) {
  { generator() } -> std::unsigned_integral;
  G::max();
};

/// A generator of the host, such as `std::mt19937`, only gives the seed.
template <class X>
decltype(auto) shuffle_argument(X& argument) {
  if constexpr (host_generator<X>) {
    const std::uint64_t high = argument();
    return philox4x32(high << 32U ^ argument());
  } else {
    return (argument);
  }
}

inline constexpr auto shuffle_with_handle =
    algorithm<"inout, other">("shuffle", [](call& self, auto& elements, const engine_handle& given) {
      shuffle(self, elements, peek(*given.engine, elements.size(), nullptr));
      if (!self.failed()) skip_blocks(*given.engine, elements.size().high());
    });

}  // namespace detail

/// `shuffle(range, engine)`: every order is equally likely, and one seed gives the same one on every device.
/// Waits: no. Scratch: up to two copies, with a 64-bit key for each element.
inline constexpr auto shuffle = [](auto&&... arguments) -> future<void> {
  return [](auto&&... given) {
    return detail::shuffle_with_handle(detail::with_engine_handle(given)...);
  }(detail::shuffle_argument(arguments)...);
};

}  // namespace volley
