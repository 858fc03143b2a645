#pragma once

#include "plan/plan.hpp"

namespace volley::detail {

struct submitted {
  /// The number of steps that were enqueued.
  std::size_t steps = 0;
  /// Why that is not all.
  error refusal = {};
};

/// Enqueues a plan. If it reports faults, the call has its status buffer.
submitted submit(call_state& self, const plan& chosen, const bindings& bound, const scratch_list& scratch);

}  // namespace volley::detail
