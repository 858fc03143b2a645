#pragma once

#include <utility>

#include <volley/detail/primitive/histogram.hpp>

#include "plan/planner.hpp"

namespace volley::detail {

/// The least and the greatest value that a number may have, as far as the host knows.
std::pair<long double, long double> limits_of(const term& number);

/// `job.counts` has one element for each bin.
void plan_histogram(plan& steps, const histogram_job& job);

}  // namespace volley::detail
