#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `set_union(in, in2, out[, less])`: of a key that the sorted inputs hold m and n times, max(m, n). Stable. Gives the
/// end of the output.
/// Waits: no. Scratch: two positions for each tile.
inline constexpr auto set_union = detail::set_algorithm<detail::set_kind::set_union>("set_union");

}  // namespace volley
