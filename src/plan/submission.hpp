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

using use_list = boost::container::small_vector<buffer_use, 12>;

/// Those of the bound buffers.
void add_uses(use_list& uses, const plan& chosen, const bindings& bound);

/// Enqueues plans one after another. Each launch counts as a use of all that any of them uses, so that the event of the
/// last stands for the others.
class submitter {
 public:
  /// `uses` must outlive this.
  submitter(call_state& self, const use_list& uses) : call_(self), order_{{uses.data(), uses.size()}, &self.last} {}

  submitted enqueue(const plan& chosen, const bindings& bound, const scratch_list& scratch, bool is_last);
  /// Gives the launches their event, if they have none yet, and flushes. It must come before any other command.
  void close();

 private:
  call_state& call_;
  command_order order_;
  bool lacks_event_ = false;
};

}  // namespace volley::detail
