#pragma once

#include "plan/planner.hpp"

namespace volley::detail {

struct runs_job {
  const sequence& keys;
  const sequence& values;
  const sequence& keys_out;
  const sequence& values_out;
  const sequence& total;  ///< One element, which gets the number of runs.
  const binary& same;
  const binary& combine;
};

void plan_reduce_runs(plan& steps, const runs_job& job);

}  // namespace volley::detail
