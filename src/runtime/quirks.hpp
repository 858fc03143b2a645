#pragma once

#include <string>
#include <string_view>

#include <volley/core/error.hpp>
#include <volley/detail/core/nd_range.hpp>

#include "runtime/device_facts.hpp"

// What the library does differently because of one driver.
namespace volley::detail {

/// Why the device must not be used, if it is known to give wrong results or to build nothing.
error known_defect(const device_facts& device);

/// The build options that keep the driver from compiling a kernel file wrongly or slowly, each after a space. `file` is
/// relative to kernels/.
std::string compiler_workarounds(const device_facts& device, std::string_view file);

/// The further options of a program that calls Khronos's or Intel's sub-group functions.
const char* sub_group_options(const device_facts& device);

/// Whether the driver compiles a kernel again, on a thread of its own, at the first launch of each `launch_variant`.
bool compiles_at_launch(const device_facts& device);
std::size_t launch_variant(const nd_range& grid);

/// Whether a program's binary may only be asked for once none of its kernels will run again.
bool fetches_binaries_at_exit(const device_facts& device);

/// Whether work ends sooner if a launch goes without an event, and a marker follows it.
bool prefers_markers(const device_facts& device);

/// Whether the process crashes if an event fails that an out-of-order queue is waiting for.
bool crashes_out_of_order(const device_facts& device);

/// Whether the compiler may crash on a network of minima and maxima.
bool crashes_on_sorting_networks(const device_facts& device);

/// Whether the driver goes on using the event of a skipped command after it has dropped its own reference.
bool reuses_skipped_events(const device_facts& device);

/// Whether a command never ends if an event in its wait list had already failed.
bool waits_for_failed_events(const device_facts& device);

/// Whether the driver keeps built programs so well that the kernel cache would gain nothing.
bool has_fast_cache(const device_facts& device);

/// Whether several threads may build programs at once, as OpenCL says that they may.
bool builds_side_by_side(const device_facts& device);

/// Whether the sub-group functions that it lists only work if the whole group calls them.
bool emulates_sub_groups(const device_facts& device);

/// Whether a group that has started goes on while others wait for it. OpenCL has no way to ask.
bool keeps_groups_running(const device_facts& device);

/// Whether the sub-group kernels have passed the tests on this driver, so that they need no self-check.
bool has_tried_sub_groups(const device_facts& device);

/// Whether a command may fail after it has been enqueued, while the next one runs.
bool may_fail_single_commands(const device_facts& device);

/// Whether a buffer gets its memory at its first launch, whose refusal then looks like one for kernel resources.
bool allocates_at_launch(const device_facts& device);

}  // namespace volley::detail
