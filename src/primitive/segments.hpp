#pragma once

#include <volley/detail/primitive/segments.hpp>

#include "plan/planner.hpp"

namespace volley::detail {

/// Whether two offsets bound a segment of `size` elements. If they do not, that is a fault.
inline term check_segment(const term& begin, const term& end, const count& size) {
  const term is_bad = operate(bool_type(), "|", ordered(end, begin), ordered(size.as_term(), end));
  const term reported = report_fault(fault::bad_segment, {begin, end, size.as_term()});
  return choose(is_bad, sequenced(reported, literal(bool_type(), 0)), literal(bool_type(), 1));
}

/// `job.out` has one element for each segment.
void plan_reduce_segments(plan& steps, const segment_fold_job& job);

struct segment_sort_job {
  sequence keys;
  sequence offsets;  ///< Those of the first `segments` are good.
  term segments;
  term skipped;  ///< The number of a segment to leave alone, if there is such a segment.
  term longest;  ///< No segment has more elements.
  binary less;
};

void plan_sort_segments(plan& steps, const segment_sort_job& job);

}  // namespace volley::detail
