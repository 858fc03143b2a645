#pragma once

#include <optional>

#include "plan/planner.hpp"
#include "primitive/segments.hpp"

namespace volley::detail {

struct segment_sort_job {
  sequence keys;
  sequence offsets;  ///< Those of the first `segments` are good.
  term segments;
  term skipped;  ///< The number of a segment to leave alone, if there is such a segment.
  term longest;  ///< No segment has more elements.
  binary less;
  std::optional<sequence> apart = {};  ///< The segment that is skipped, which gets a sort of its own.
};

void describe(outline& to, const segment_sort_job& job);
void plan_sort_segments(planner& steps, const segment_sort_job& job);

}  // namespace volley::detail
