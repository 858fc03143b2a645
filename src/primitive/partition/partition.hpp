#pragma once

#include "plan/planner.hpp"

namespace volley::detail {

struct partition_job {
  sequence elements;
  unary test;
  sequence total;  ///< One element, which gets the number that pass.
};

void describe(outline& to, const partition_job& job);
void plan_partition(planner& steps, const partition_job& job);

}  // namespace volley::detail
