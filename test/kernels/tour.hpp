#pragma once

#include <cstddef>

namespace volley::test {

/// The elements in the tour's inputs: enough for several tiles and a partial one.
inline std::size_t tour_size = 0;

}  // namespace volley::test
