#pragma once

#include <optional>
#include <volley/detail/primitive/sort.hpp>

#include "plan/planner.hpp"

namespace volley::detail {

struct sort_job {
  sequence keys;
  std::optional<sequence> values;
  binary less;
  bool is_frugal = false;  ///< Whether one copy is all the scratch to take, though more would be faster.
};

void describe(outline& to, const sort_job& job);
void plan_sort(planner& steps, const sort_job& job);
/// Declines unless `keys_of` finds the order's keys.
void plan_sort_by_keys(planner& steps, const sort_job& job);

/// Sorted runs in host memory, and then a merge. Waits, to learn the order in which the merge needs the runs' parts.
void stream_sort(call& self, const sort_job& job);

}  // namespace volley::detail
