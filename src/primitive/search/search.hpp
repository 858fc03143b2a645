#pragma once

#include <volley/detail/primitive/search.hpp>

#include "plan/planner.hpp"

// Unlike the other planners, these serve ranges that are known to be empty.
namespace volley::detail {

/// `result` has one element, which gets the position of the first true flag, or their number.
void plan_find(plan& steps, const sequence& flags, const sequence& result);
/// `result` has one element, which gets the first of `starts` positions at which the pattern matches, or `starts`.
void plan_search(plan& steps, const search_job& job, const count& starts, const sequence& result);
void plan_bisect(plan& steps, const sequence& sorted, const sequence& values, const sequence& out,
                 const binary& before);

}  // namespace volley::detail
