#include "core/construction.hpp"

#include "core/call_state.hpp"

namespace volley::detail {

lineage finish_construction(call& self) {
  call_state& state = self.state();
  if (!state.failure) return {.queue = self.finish()->queue};
  if (state.last) state.driver().flush();
  return {.queue = state.queue, .dependency = failed_verdict(state.failure)};
}

}  // namespace volley::detail
