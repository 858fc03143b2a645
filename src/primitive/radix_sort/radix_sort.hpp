#pragma once

#include <optional>

#include "plan/planner.hpp"

namespace volley::detail {

/// The keys are scalars. `is_frugal` is that of `sort_job`.
void plan_radix_sort(planner& steps, const sequence& keys, const std::optional<sequence>& values, direction order,
                     bool is_frugal = false);

}  // namespace volley::detail
