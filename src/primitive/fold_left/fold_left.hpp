#pragma once

#include "plan/planner.hpp"

namespace volley::detail {

struct fold_left_job {
  sequence starts;
  sequence in;
  binary advance;
  sequence out;                   ///< For each start, the fold of all of `in` onto it.
  sequence trail = discarding();  ///< For a single start, the fold up to each element.
};

void plan_fold_left(plan& steps, const fold_left_job& job);

}  // namespace volley::detail
