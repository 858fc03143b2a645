#pragma once

#include <volley/detail/primitive/reduce.hpp>

#include "plan/planner.hpp"
#include "staging/chunks.hpp"

namespace volley::detail {

struct reduce_job {
  sequence in;  ///< Its element type is the accumulator's.
  term init;
  binary combine;
  sequence result;  ///< One element.
};

void describe(outline& to, const reduce_job& job);
reduce_job chunk_of(const reduce_job& job, const chunk& part);
void plan_reduce(planner& steps, const reduce_job& job);

}  // namespace volley::detail
