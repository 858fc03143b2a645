#pragma once

#include <volley/detail/primitive/reduce.hpp>

#include "plan/planner.hpp"

namespace volley::detail {

struct runs_job {
  sequence keys;
  sequence values;
  sequence keys_out;
  sequence values_out;
  sequence total;  ///< One element, which gets the number of runs.
  binary same;
  binary combine;
};

void describe(outline& to, const runs_job& job);
void plan_reduce_runs(planner& steps, const runs_job& job);

}  // namespace volley::detail
