#pragma once

#include <optional>

#include "plan/planner.hpp"

namespace volley::detail {

void plan_merge_sort(planner& steps, const sequence& keys, const std::optional<sequence>& values, const binary& less);

/// Sorts each tile on its own, with no scratch. `form` is the `merge_shape` of the merge sort.
void plan_sorted_tiles(planner& steps, const shape& form, const sequence& data, const binary& less);

}  // namespace volley::detail
