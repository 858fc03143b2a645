#include "runtime/event.hpp"

#include "runtime/background.hpp"
#include "runtime/command_log.hpp"

namespace volley::detail {

event::~event() {
  if (!background::stopped()) clReleaseEvent(handle_);
}

bool event::ended() const {
  if (ended_) return true;
  cl_int state = CL_COMPLETE;  // If the question fails, so will the wait, at once.
  clGetEventInfo(handle_, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, nullptr);
  if (state > CL_COMPLETE) return false;
  ended_ = true;
  return true;
}

error event::wait() const {
  const background::blocking scope(!ended_);
  cl_int status = clWaitForEvents(1, &handle_);
  if (status == CL_SUCCESS && in_vain_) status = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  ended_ = true;
  // NVIDIA's wait succeeds on a user event that has failed. Intel's status is that of success for a skipped command.
  if (status == CL_SUCCESS && queue_ != 0) return log_ ? log_->failure_before(number_) : error();
  cl_int state = status;
  clGetEventInfo(handle_, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, nullptr);
  if (state >= CL_COMPLETE) state = status;
  if (state == CL_SUCCESS) return {};
  return {errc::device_lost,
          std::string(queue_ == 0 ? "an event given to enqueue_wait" : "a command on the device") +
              " failed (OpenCL status " + std::to_string(state) + ")",
          state};
}

event_ptr foreign_event(cl_event handle) {
  clRetainEvent(handle);
  return std::make_shared<const event>(handle, 0);
}

}  // namespace volley::detail
