#pragma once

#include <functional>
#include <span>

#include "plan/planner.hpp"

namespace volley::detail {

using plan_body = std::function<void(planner&)>;

/// The one runner: finds the job's plan, or has `body` make it, enqueues it, and plans again if a launch is refused.
/// The call has admitted the job. A shortage of memory that has left the inputs as they were is returned, and the call
/// goes on; any other failure is the call's.
[[nodiscard]] error try_run(call_state& self, outline& job, std::span<const stand_in> stand_ins, const plan_body& body);

}  // namespace volley::detail
