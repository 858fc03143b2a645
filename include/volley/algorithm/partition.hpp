#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `partition(range, pred)`: moves the elements for which `pred` holds to the front, and gives their end.
/// Waits: no. Scratch: a copy of the range.
inline constexpr detail::algorithm partition(
    "partition",
    detail::form<detail::role::inout>([]<class In>(detail::call& self, const In& elements, const auto& pred) {
      return elements.at(detail::partition(self, elements, detail::predicate<In>(pred)));
    }));

}  // namespace volley
