#pragma once

#include <functional>
#include <memory>
#include <type_traits>

#include "runtime/event.hpp"

// When the driver's objects may be released, and what happens to work in flight at exit.
namespace volley::detail {

/// Runs `release` on a library thread, since NVIDIA's driver makes it wait for the running kernel. It is put off while
/// a foreign event is outstanding: that may be a user event, and OpenCL leaves releases undefined until those are set.
void release_later(std::function<void()> release);
/// Runs on this thread the releases that have been put off. False if a foreign event still forbids that.
bool release_now();

/// Notes that work in `context` waits for a foreign event.
void note_foreign_event(cl_context context, event_ptr foreign);
bool foreign_events_outstanding();

/// The program's exit waits for the queue's work, until `forget_queue`.
void drain_at_exit(cl_context context, cl_command_queue queue);
void forget_queue(cl_command_queue queue);

template <class Handle, cl_int(CL_API_CALL* Release)(Handle)>
struct late_release {
  void operator()(Handle handle) const {
    release_later([handle] { Release(handle); });
  }
};

template <class Handle, cl_int(CL_API_CALL* Release)(Handle)>
using owned = std::unique_ptr<std::remove_pointer_t<Handle>, late_release<Handle, Release>>;

using owned_buffer = owned<cl_mem, clReleaseMemObject>;

}  // namespace volley::detail
