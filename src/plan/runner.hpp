#pragma once

#include <functional>
#include <span>

#include "plan/planner_state.hpp"

namespace volley::detail {

/// The one runner: plans `body`, enqueues the plan, and plans again if a launch is refused. Kernels use `mirrors` in
/// place of host memory. If it fails, so does the call.
void run(call_state& self, std::span<const mirror> mirrors, const std::function<void(plan&)>& body);

/// The same, but a shortage of memory that has left the inputs as they were is returned, and the call goes on.
[[nodiscard]] error try_run(call_state& self, std::span<const mirror> mirrors, const std::function<void(plan&)>& body);

}  // namespace volley::detail
