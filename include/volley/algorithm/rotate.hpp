#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>
#include <volley/detail/typed/middle.hpp>

namespace volley {

/// `rotate(first, middle, last)` or `rotate(range, middle)`: brings `middle` to the front, and gives where `first`
/// went.
/// Waits: no. Scratch: none.
inline constexpr detail::algorithm rotate(
    "rotate",
    detail::form_with_middle<detail::role::inout>([](detail::call& self, const auto& elements, const auto& head) {
      const detail::count middle = detail::middle_of(self, elements, head);
      detail::rotate(self, elements, middle);
      return elements.at(elements.size() - middle);
    }));

}  // namespace volley
