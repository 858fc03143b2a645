#pragma once

#include <cstddef>

#include "plan/planner_state.hpp"

namespace volley::detail {

/// Enqueues a plan. Gives the number of steps that were enqueued, and sets `state.why` if that is not all.
std::size_t submit(plan_state& state);

}  // namespace volley::detail
