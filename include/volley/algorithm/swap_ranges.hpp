#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `swap_ranges(range, range2)`: they must not overlap. Gives the end of what was swapped in `range2`.
/// Waits: no. Scratch: none.
inline constexpr auto swap_ranges = detail::algorithm<"inout, to">(
    "swap_ranges",
    [](auto& call, auto& left, auto& right) { return right.at(detail::swap_ranges(call, left, right)); });

}  // namespace volley
