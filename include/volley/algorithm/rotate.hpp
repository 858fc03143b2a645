#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `rotate(first, middle, last)` or `rotate(range, middle)`: brings `middle` to the front, and gives where `first`
/// went.
/// Waits: no. Scratch: none.
inline constexpr auto rotate = detail::algorithm<"inout, middle">("rotate", [](auto& call, auto& elements, auto& head) {
  const auto middle = detail::middle_of(call, elements, head);
  detail::rotate(call, elements, middle);
  return elements.at(elements.size() - middle);
});

}  // namespace volley
