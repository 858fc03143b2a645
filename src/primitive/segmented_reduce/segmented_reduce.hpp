#pragma once

#include "plan/planner.hpp"
#include "primitive/segments.hpp"

namespace volley::detail {

void describe(outline& to, const segment_fold_job& job);
/// `job.out` has one element for each segment.
void plan_reduce_segments(planner& steps, const segment_fold_job& job);

}  // namespace volley::detail
