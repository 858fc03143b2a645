#pragma once

#include <cstddef>

namespace volley {

/// The device memory that the library has allocated in one context, in bytes.
struct memory_stats {
  std::size_t in_use = 0;  ///< By containers, futures' values and calls being enqueued.
  std::size_t pooled = 0;  ///< Kept for reuse. Work in flight may still be using it.
  std::size_t peak = 0;    ///< The most that `in_use` has been.
};

}  // namespace volley
