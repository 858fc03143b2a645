#pragma once

#include <span>

#include "runtime/device_facts.hpp"
#include "runtime/event.hpp"

// What it takes for PoCL to survive the commands that it skips behind a failed event. Other drivers need none of it.
namespace volley::detail {

/// Keeps the event of a command that may be skipped.
void protect_from_skipping(const device_facts& device, const event_ptr& command);

/// Whether a command that has just been enqueued behind `waits` will never end, and nor will any later one on its
/// queue. Waits a second at most, and only if one of them has failed.
bool is_stranded(const device_facts& device, const event& command, std::span<const cl_event> waits);

}  // namespace volley::detail
