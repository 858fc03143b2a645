#pragma once

#include <volley/detail/primitive/images.hpp>

#include "staging/bands.hpp"

namespace volley::detail {

/// The median of the integers that `load` gives at all offsets up to `radius`, as a network of minima and maxima. It
/// sorts each row and then merges neighbouring ones, so a compiler finds much that the boxes down a column share.
term median_of_box(const triple& radius, const positional& load);

}  // namespace volley::detail
