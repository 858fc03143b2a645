#pragma once

#include <volley/core/opencl.hpp>

#include <utility>
#include <volley/volley.hpp>

namespace volley::test {

/// Keeps all later work on a queue behind an unset user event. A call that waited meanwhile would hang.
class hold {
 public:
  explicit hold(const command_queue& queue) : event_(clCreateUserEvent(queue.context().native(), nullptr)) {
    queue.enqueue_wait(event_);
  }
  hold(const hold&) = delete;
  hold& operator=(const hold&) = delete;
  ~hold() { release(); }

  void release() { set(CL_COMPLETE); }
  /// `status` is negative.
  void fail(cl_int status) { set(status); }

 private:
  void set(cl_int status) {
    if (cl_event event = std::exchange(event_, nullptr)) {
      clSetUserEventStatus(event, status);
      clReleaseEvent(event);
    }
  }

  cl_event event_;
};

}  // namespace volley::test
