#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `set_difference(in, in2, out[, less])`: of a key that the sorted inputs hold m and n times, max(m - n, 0). Stable.
/// Gives the end of the output.
/// Waits: no. Scratch: two positions for each tile.
inline constexpr auto set_difference = detail::set_algorithm<detail::set_kind::difference>("set_difference");

}  // namespace volley
