#pragma once

#include <volley/detail/primitive/map.hpp>

#include "plan/planner.hpp"

namespace volley::detail {

void describe(outline& to, const map_job& job);
/// As for every planner, the sizes have been checked: outputs are as long as what is written to them. A size's bound is
/// not zero, but a pending size may turn out to be.
void plan_map(planner& steps, const map_job& job);

}  // namespace volley::detail
