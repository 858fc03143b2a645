#include "runtime/skipped_commands.hpp"

#include <algorithm>
#include <chrono>

#include "runtime/background.hpp"
#include "runtime/lifetime.hpp"
#include "runtime/quirks.hpp"
#include "runtime/system.hpp"

namespace volley::detail {

// Nothing tells when the driver has done with the event, so that is never released.
void protect_from_skipping(const device_facts& device, const event_ptr& command) {
  if (!reuses_skipped_events(device)) return;
  const auto keep_if_failed = [command] {
    if (command->failed()) clRetainEvent(command->native());
  };
  release_later([=] { background::when([command] { return command->ended(); }, keep_if_failed); });
}

// An event can fail between the library's look at it and the enqueue.
bool is_stranded(const device_facts& device, const event& command, std::span<const cl_event> waits) {
  const auto has_failed = [](cl_event awaited) {
    cl_int state = CL_COMPLETE;
    clGetEventInfo(awaited, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, nullptr);
    return state < CL_COMPLETE;
  };
  if (!waits_for_failed_events(device) || std::ranges::none_of(waits, has_failed)) return false;
  // A failure that came just after the enqueue is still on its way.
  for (int look = 0; look < 1000 && !command.ended(); ++look) sleep_briefly(std::chrono::milliseconds(1));
  return !command.ended();
}

}  // namespace volley::detail
