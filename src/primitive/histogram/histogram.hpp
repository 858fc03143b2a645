#pragma once

#include <volley/algorithm/histogram.hpp>

#include "plan/planner.hpp"

namespace volley::detail {

inline const type& sample_type(const histogram_job& job) {
  const type& element = job.in.element();
  return element.is_scalar() ? element : *element.fields[0].of;
}

void describe(outline& to, const histogram_job& job);
/// `job.counts` has one element for each bin.
void plan_histogram(planner& steps, const histogram_job& job);

/// Whether 32-bit integers hold the samples, their distances from the lower bound and their bins.
bool is_narrow(const histogram_job& job);

}  // namespace volley::detail
