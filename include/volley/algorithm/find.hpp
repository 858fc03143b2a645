#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `find(in, value)`: the first element that equals `value`, or the end. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr detail::algorithm find(
    "find", detail::form<detail::role::in>([]<class In>(detail::call& self, const In& in, const auto& value) {
      return in.at(detail::find_first(self, detail::flags_of(in, detail::equal_to_value<In>(value))));
    }));

}  // namespace volley
