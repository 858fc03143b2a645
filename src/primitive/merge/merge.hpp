#pragma once

#include <volley/detail/primitive/sort.hpp>

#include "plan/planner.hpp"

namespace volley::detail {

struct merge_job {
  sequence first;
  sequence second;  ///< Of the same element type.
  sequence out;
  binary less;
};

void describe(outline& to, const merge_job& job);
void plan_merge(planner& steps, const merge_job& job);

/// Whether `second` is known to follow `first`, and `out` to start with them.
bool merges_in_place(const sequence& first, const sequence& second, const sequence& out);

/// Merges the two runs that start at each multiple of `period`, of which the first has `first_run` elements, and then
/// pairs of the results until one is left. `period` is a power of two, and at least a tile. `form` is the merge sort's.
/// Scratch: eight bytes for each tile.
void plan_merges_in_place(planner& steps, const shape& form, const sequence& data, const count& first_run,
                          std::size_t period, const binary& less);

}  // namespace volley::detail
