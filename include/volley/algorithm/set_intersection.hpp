#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `set_intersection(in, in2, out[, less])`: of a key that the sorted inputs hold m and n times, min(m, n). Stable.
/// Gives the end of the output.
/// Waits: no. Scratch: two positions for each tile.
inline constexpr auto set_intersection = detail::set_algorithm<detail::set_kind::intersection>("set_intersection");

}  // namespace volley
