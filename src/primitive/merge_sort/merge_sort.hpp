#pragma once

#include "plan/planner.hpp"

// The steps from which the strategies with little scratch are made. `form` is the `merge_shape` of "merge sort".
namespace volley::detail {

/// Sorts each tile on its own, with no scratch.
void plan_sorted_tiles(plan& steps, const shape& form, const sequence& data, const binary& less);

/// Merges the two runs that start at each multiple of `period`, of which the first has `first_run` elements, and then
/// pairs of the results until one is left. `period` is a power of two, and at least a tile.
/// Scratch: eight bytes for each tile.
void plan_merges_in_place(plan& steps, const shape& form, const sequence& data, const count& first_run,
                          std::size_t period, const binary& less);

}  // namespace volley::detail
