#include "primitive/slices.hpp"

#include <array>

namespace volley::detail {

void plan_slices(planner& steps, const sliced_ranges& ranges, const std::function<void(const chunk&)>& step) {
  const std::size_t size = ranges.in.size().high();
  const std::size_t length = ranges.length != 0 ? ranges.length : longest_span(steps.device(), 1);
  if (size <= length || divide_up(size, length) > most_planned_chunks) return steps.decline();
  std::array<sequence, 2> cells;
  if (ranges.carried != nullptr) cells = {steps.scratch(*ranges.carried, 1), steps.scratch(*ranges.carried, 1)};
  for (chunk_walk onward(ranges.in, length, walk::forwards, cells); !onward.done() && !steps.failed();) {
    const chunk part = onward.next();
    onward.is_spoilt_by(part, ranges.outputs) ? steps.decline() : step(part);
  }
}

}  // namespace volley::detail
