#pragma once

#include "plan/planner.hpp"

namespace volley::detail {

/// Stable and in place. `total` has one element, which gets the number that pass `test`.
void plan_partition(plan& steps, const sequence& elements, const unary& test, const sequence& total);

}  // namespace volley::detail
