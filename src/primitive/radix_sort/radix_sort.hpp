#pragma once

#include <optional>

#include "plan/planner.hpp"

namespace volley::detail {

/// The keys are scalars.
void plan_radix_sort(planner& steps, const sequence& keys, const std::optional<sequence>& values, direction order);

}  // namespace volley::detail
