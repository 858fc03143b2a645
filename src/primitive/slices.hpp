#pragma once

#include <functional>

#include "plan/planner.hpp"
#include "staging/chunks.hpp"

namespace volley::detail {

/// Bounds the host's memory for a plan.
inline constexpr std::size_t most_planned_chunks = 16384;

struct sliced_ranges {
  sequence in;
  operand_list outputs;
  /// The type of `chunk::before` and `chunk::after`, if the slices hand anything on.
  const type* carried = nullptr;
  std::size_t length = 0;  ///< With 0, what one work-item may do in a launch.
};

/// A strategy that keeps launches short for a display's watchdog: `step` plans each slice in turn. It declines if there
/// would be only one, or if a slice would overwrite a later one's input.
void plan_slices(planner& steps, const sliced_ranges& ranges, const std::function<void(const chunk&)>& step);

}  // namespace volley::detail
