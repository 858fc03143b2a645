#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `set_symmetric_difference(in, in2, out[, less])`: of a key that the sorted inputs hold m and n times, |m - n|.
/// Stable. Gives the end of the output.
/// Waits: no. Scratch: two positions for each tile.
inline constexpr auto set_symmetric_difference =
    detail::set_algorithm<detail::set_kind::symmetric_difference>("set_symmetric_difference");

}  // namespace volley
