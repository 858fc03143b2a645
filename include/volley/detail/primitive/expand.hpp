// The primitives whose output may be of any size. They count it first, and write nothing unless all of it fits.
#pragma once

#include <volley/detail/core/call.hpp>

namespace volley::detail {

/// Writes `make(i, j)` for each `i` and each `j < counts[i]`. Gives their number.
count expand(call& self, const sequence& counts, const sequence& out, const binary& make);

/// Writes the positions of each pair of equal keys, which are of one type. Gives their number.
count join(call& self, const sequence& left, const sequence& right, const sequence& left_rows,
           const sequence& right_rows);

}  // namespace volley::detail
