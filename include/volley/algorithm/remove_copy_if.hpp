#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `remove_copy_if(in, out, pred)`: copies all but the elements for which `pred` holds. Stable. Gives the end of the
/// output.
/// Waits: no. Scratch: one count for each tile.
inline constexpr detail::algorithm remove_copy_if(
    "remove_copy_if", detail::form<detail::role::in, detail::role::to>([]<class In>(detail::call& self, const In& in,
                                                                                    const auto& out, const auto& pred) {
      return out.at(detail::select_if(self, in, out, detail::negated(detail::predicate<In>(pred))));
    }));

}  // namespace volley
