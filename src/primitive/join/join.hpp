#pragma once

#include "primitive/expand/expand.hpp"

namespace volley::detail {

struct join_job {
  sequence left;
  sequence right;      ///< Of the same element type.
  counted_output out;  ///< Of pairs of positions.
};

void describe(outline& to, const join_job& job);
void plan_join(planner& steps, const join_job& job);

}  // namespace volley::detail
