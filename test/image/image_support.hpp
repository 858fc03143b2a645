#pragma once

#include <numeric>
#include <vector>

#include "support/interposer.hpp"
#include "support/support.hpp"

namespace volley::test {

using ints = std::vector<int>;

inline ints numbered(std::size_t size) {
  ints values(size);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

/// The elements of a view with three axes, by a host loop over its strides.
inline ints walk(const ints& memory, const view<int, 3>& layout, std::size_t first = 0) {
  ints found;
  for (std::size_t i = 0; i < layout.extent(0); ++i) {
    for (std::size_t j = 0; j < layout.extent(1); ++j) {
      for (std::size_t k = 0; k < layout.extent(2); ++k)
        found.push_back(memory[first + i * layout.stride(0) + j * layout.stride(1) + k * layout.stride(2)]);
    }
  }
  return found;
}

/// A queue with a pool and a memory limit of its own.
inline command_queue queue_apart() { return command_queue(context(default_queue().device())); }

}  // namespace volley::test
