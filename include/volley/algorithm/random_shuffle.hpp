#pragma once

#include <volley/detail/algorithm/random.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `random_shuffle(range)`: `shuffle` with a new seed at each call. Every run of a program has the same seeds.
/// Waits: no. Scratch: that of `shuffle`.
inline constexpr auto random_shuffle = detail::algorithm<"inout">("random_shuffle", [](auto& call, auto& elements) {
  detail::shuffle(call, elements, {detail::next_shuffle_seed(), 0, elements.size(), nullptr});
});

}  // namespace volley
