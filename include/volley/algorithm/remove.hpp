#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `remove(range, value)`: drops the elements that equal `value`. Stable. Gives the new end.
/// Waits: no. Scratch: one count for each tile; a copy of the range, except on NVIDIA GPUs.
inline constexpr detail::algorithm remove(
    "remove",
    detail::form<detail::role::inout>([]<class In>(detail::call& self, const In& elements, const auto& value) {
      const detail::unary stays = detail::negated(detail::equal_to_value<In>(value));
      return elements.at(detail::select_if(self, elements, detail::in_place(elements), stays));
    }));

}  // namespace volley
