#pragma once

#include <volley/detail/primitive/search.hpp>

#include "plan/planner.hpp"

// Unlike the other planners, these serve ranges that are known to be empty.
namespace volley::detail {

struct find_job {
  sequence flags;
  sequence result;  ///< One element, which gets the position of the first true flag, or their number.
};

void describe(outline& to, const find_job& job);
void plan_find(planner& steps, const find_job& job);

struct match_job {
  search_job search;
  count starts;
  sequence result;  ///< One element, which gets the first of the starts at which the pattern matches, or their number.
};

void describe(outline& to, const match_job& job);
void plan_search(planner& steps, const match_job& job);

/// A cell that gets `conclusion` of the position that a kernel stores to `target`.
struct concluding_cell {
  concluding_cell(call& self, const unary& conclusion)
      : cell(self.temporary(type_of(conclusion(parameter(index_type()))), 1)),
        target(transforming(cell, index_type(), conclusion)) {}

  sequence cell;
  sequence target;
};

}  // namespace volley::detail
