#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `remove_if(range, pred)`: drops the elements for which `pred` holds. Stable. Gives the new end.
/// Waits: no. Scratch: one count for each tile; a copy of the range, except on NVIDIA GPUs.
inline constexpr detail::algorithm remove_if(
    "remove_if",
    detail::form<detail::role::inout>([]<class In>(detail::call& self, const In& elements, const auto& pred) {
      const detail::unary stays = detail::negated(detail::predicate<In>(pred));
      return elements.at(detail::select_if(self, elements, detail::in_place(elements), stays));
    }));

}  // namespace volley
