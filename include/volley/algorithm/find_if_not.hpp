#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `find_if_not(in, pred)`: the first element for which `pred` fails, or the end. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr detail::algorithm find_if_not(
    "find_if_not", detail::form<detail::role::in>([]<class In>(detail::call& self, const In& in, const auto& pred) {
      return in.at(detail::find_first(self, detail::flags_of(in, detail::negated(detail::predicate<In>(pred)))));
    }));

}  // namespace volley
