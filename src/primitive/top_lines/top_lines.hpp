#pragma once

#include "plan/planner.hpp"

namespace volley::detail {

/// Takes the first `k` elements of each line in stable order. `k` is from 1 to the length of a line.
struct top_lines_job {
  tensor in;
  std::size_t axis;
  std::size_t k;
  sequence out;        ///< `k` for each line, with the lines in row-major order.
  sequence positions;  ///< Likewise.
  binary before;
};

void describe(outline& to, const top_lines_job& job);
void plan_top_lines(planner& steps, const top_lines_job& job);

}  // namespace volley::detail
