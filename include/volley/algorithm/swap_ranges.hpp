#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `swap_ranges(range, range2)`: they must not overlap. Gives the end of what was swapped in `range2`.
/// Waits: no. Scratch: none.
inline constexpr detail::algorithm swap_ranges(
    "swap_ranges",
    detail::form<detail::role::inout, detail::role::to>([](detail::call& self, const auto& left, const auto& right) {
      return right.at(detail::swap_ranges(self, left, right));
    }));

}  // namespace volley
