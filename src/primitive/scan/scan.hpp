#pragma once

#include <volley/detail/primitive/scan.hpp>

#include "plan/planner.hpp"
#include "staging/chunks.hpp"

namespace volley::detail {

void describe(outline& to, const scan_job& job);
void plan_scan(planner& steps, const scan_job& job);

/// The part of a job that one chunk is. It carries the accumulator.
scan_job chunk_of(const scan_job& job, const chunk& part);

}  // namespace volley::detail
