#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `find_if(in, pred)`: the first element for which `pred` holds, or the end. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr detail::algorithm find_if("find_if",
                                           detail::form<detail::role::in>([](detail::call& self, const auto& in,
                                                                             const auto& pred) {
                                             return in.at(detail::find_first(self, detail::tested(in, pred)));
                                           }));

}  // namespace volley
