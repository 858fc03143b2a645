#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <type_traits>

#include "runtime/event.hpp"

// When the driver's objects may be released.
namespace volley::detail {

/// Runs `release` on a library thread, since NVIDIA's driver makes it wait for the running kernel. It is put off while
/// a foreign event is outstanding: that may be a user event, and OpenCL leaves releases undefined until those are set.
void release_later(std::function<void()> release);
/// Runs on this thread the releases that have been put off. False if a foreign event still forbids that.
bool release_now();
/// No release runs while the lock is held.
std::unique_lock<std::mutex> hold_releases();

/// Notes that work in `context` waits for a foreign event.
void note_foreign_event(cl_context context, event_ptr foreign);
/// In that context, or else in any.
bool foreign_events_outstanding(cl_context context = nullptr);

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
