#pragma once

#include <functional>
#include <span>

#include "plan/planner.hpp"
#include "plan/submission.hpp"

namespace volley::detail {

using plan_body = std::function<void(planner&)>;

/// The one runner: finds the job's plan, or has `body` make it, enqueues it, and plans again if a launch is refused.
/// The call has admitted the job. A shortage of memory that has left the inputs as they were is returned, and the call
/// goes on; any other failure is the call's.
[[nodiscard]] error try_run(call_state& self, outline& job, std::span<const stand_in> stand_ins, const plan_body& body);

/// The plan that a job would now get. Nothing runs.
result<plan_ptr> plan_for(call_state& self, const outline& job, bindings& bound, const plan_body& body);
/// Does what is left of a job whose plan got only as far as `done`, or fails the call.
void resume(call_state& self, const outline& job, bindings& bound, const plan& refused, scratch_list scratch,
            const submitted& done, const plan_body& body);

}  // namespace volley::detail
