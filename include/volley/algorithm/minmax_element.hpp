#pragma once

#include <utility>

#include <volley/detail/algorithm/extrema.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `minmax_element(in[, less])`: the first of the smallest elements and the last of the largest.
/// Waits: no. Scratch: two values and positions for each work-group.
inline constexpr detail::algorithm minmax_element(
    "minmax_element",
    detail::form<detail::role::in>([]<class In, class Less = decltype(less)>(detail::call& self, const In& in,
                                                                             const Less& before = {}) {
      const auto both = detail::minmax_positions(self, in, detail::relation<In>(before));
      return std::pair(in.at(both.first), in.at(both.second));
    }));

}  // namespace volley
