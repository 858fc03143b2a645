#pragma once

#include <volley/detail/primitive/select.hpp>

#include "plan/planner.hpp"
#include "staging/chunks.hpp"

namespace volley::detail {

inline const type& value_type_of(const select_job& job) { return *job.in.element().fields[0].of; }

void describe(outline& to, const select_job& job);
void plan_select(planner& steps, const select_job& job);

/// The part of a job that one chunk is. It carries the number kept.
select_job chunk_of(const select_job& job, const chunk& part);

/// Whether the device can hold the most that a select may give to its host outputs.
bool has_room_for_outputs(call& self, const select_job& job);
/// If it cannot. This checks the outputs' sizes itself, and waits: only the device knows how much each chunk keeps.
count stream_select_to_host(call& self, const select_job& job);

}  // namespace volley::detail
