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

void describe(outline& to, const fold_left_job& job);
void plan_fold_left(planner& steps, const fold_left_job& job);

/// One left fold of all of the input for each of the job's starts.
void run_folds(call& self, const fold_left_job& job);

}  // namespace volley::detail
