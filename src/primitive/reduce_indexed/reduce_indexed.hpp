#pragma once

#include "plan/planner.hpp"

namespace volley::detail {

struct indexed_job {
  sequence
      in;  ///< Pairs of a position in `out` and an accumulator. An item that is left out has all ones for the first.
  sequence out;
  binary combine;

  [[nodiscard]] const type& slot() const { return *in.element().fields[0].of; }
  [[nodiscard]] const type& accumulator() const { return *in.element().fields[1].of; }
};

void describe(outline& to, const indexed_job& job);
void plan_reduce_indexed(planner& steps, const indexed_job& job);

}  // namespace volley::detail
