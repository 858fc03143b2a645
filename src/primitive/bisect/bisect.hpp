#pragma once

#include "plan/planner.hpp"

namespace volley::detail {

struct bisect_job {
  sequence sorted;  ///< May be empty.
  sequence values;
  sequence out;
  binary before;
};

void describe(outline& to, const bisect_job& job);
void plan_bisect(planner& steps, const bisect_job& job);

}  // namespace volley::detail
