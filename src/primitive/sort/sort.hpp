#pragma once

#include <optional>
#include <volley/detail/primitive/sort.hpp>

#include "plan/planner.hpp"

namespace volley::detail {

struct sort_job {
  sequence keys;
  std::optional<sequence> values;
  binary less;
};

void describe(outline& to, const sort_job& job);
void plan_sort(planner& steps, const sort_job& job);

/// Sorted runs in host memory, and then a merge. Waits, to learn the order in which the merge needs the runs' parts.
void stream_sort(call& self, const sort_job& job);

}  // namespace volley::detail
