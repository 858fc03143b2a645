#include "runtime/command_log.hpp"

#include <algorithm>
#include <string>

#include "runtime/background.hpp"

namespace volley::detail {

namespace {

bool is_excused(const verdict_ptr& foreign) { return foreign && foreign->ready() && foreign->settle(); }

}  // namespace

command_log::~command_log() {
  if (background::stopped()) return;
  for (const auto& [id, queue] : queues_) {
    for (const entry& each : queue.open) clReleaseEvent(each.command);
  }
}

bool command_log::has_ended(const entry& logged) {
  cl_int state = CL_COMPLETE;
  clGetEventInfo(logged.command, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, nullptr);
  if (state > CL_COMPLETE) return false;
  if (state < CL_COMPLETE && logged.number < first_failed_ && !is_excused(logged.excuse)) {
    first_failed_ = logged.number;
    failure_ = {
        errc::device_lost,
        "an earlier command failed on the device (OpenCL status " + std::to_string(state) + "): make a new context",
        state};
  }
  clReleaseEvent(logged.command);
  return true;
}

void command_log::drop_ended(queue_entries& queue, std::uint64_t before) {
  const auto is_over = [&](const entry& each) { return each.number < before && has_ended(each); };
  if (queue.in_order) {
    while (!queue.open.empty() && is_over(queue.open.front())) queue.open.pop_front();
  } else {
    std::erase_if(queue.open, is_over);
  }
  queue.look_at = 2 * queue.open.size() + 16;
}

std::uint64_t command_log::add(cl_event command, queue_id queue, bool in_order, verdict_ptr excuse) {
  const std::scoped_lock lock(guard_);
  queue_entries& own = queues_[queue];
  own.in_order = in_order;
  if (own.open.size() >= own.look_at) drop_ended(own, UINT64_MAX);
  clRetainEvent(command);
  own.open.push_back({command, ++commands_, std::move(excuse)});
  return commands_;
}

error command_log::failure_before(std::uint64_t number) {
  const std::scoped_lock lock(guard_);
  for (auto& [id, queue] : queues_) drop_ended(queue, number);
  std::erase_if(queues_, [](const auto& each) { return each.second.open.empty(); });
  return first_failed_ < number ? failure_ : error();
}

error command_log::known_failure() {
  const std::scoped_lock lock(guard_);
  return failure_;
}

}  // namespace volley::detail
