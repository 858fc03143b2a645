#pragma once

#include <functional>

#include "primitive/slices.hpp"

namespace volley::detail {

struct buffered_ranges {
  sequence in;
  operand_list outputs;
  /// The first that serves the overlap is taken.
  std::initializer_list<walk> walks;
  /// The type of `chunk::before` and `chunk::after`, if the chunks hand anything on.
  const type* carried = nullptr;
  std::size_t most_chunks = most_planned_chunks;
};

/// A strategy for an output that overlaps the input, with two small buffers for scratch. Each chunk is copied to one
/// before `store` plans the chunk ahead of it. It declines an overlap that this does not serve, or too many chunks.
void plan_buffered(planner& steps, const buffered_ranges& ranges, const std::function<void(const chunk&)>& store);

}  // namespace volley::detail
