#pragma once

#include <volley/detail/algorithm/compare.hpp>
#include <volley/detail/algorithm/extrema.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `max_element(in[, less])`: the first of the largest elements.
/// Waits: no. Scratch: one value and position for each work-group.
inline constexpr detail::algorithm max_element(
    "max_element",
    detail::form<detail::role::in>([]<class In, class Less = decltype(less)>(detail::call& self, const In& in,
                                                                             const Less& before = {}) {
      return in.at(detail::min_position(self, in, detail::exchanged(detail::relation<In>(before))));
    }));

}  // namespace volley
