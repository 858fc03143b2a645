#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `remove_copy(in, out, value)`: copies all but the elements that equal `value`. Stable. Gives the end of the output.
/// Waits: no. Scratch: one count for each tile.
inline constexpr detail::algorithm remove_copy(
    "remove_copy", detail::form<detail::role::in, detail::role::to>([]<class In>(detail::call& self, const In& in,
                                                                                 const auto& out, const auto& value) {
      return out.at(detail::select_if(self, in, out, detail::negated(detail::equal_to_value<In>(value))));
    }));

}  // namespace volley
