#pragma once

#include <chrono>
#include <cstddef>
#include <string_view>

#include "runtime/event.hpp"

// The file that VOLLEY_TRACE asks for, in Chrome's trace format. Without it, each function here only tests a flag.
namespace volley::detail::timeline {

/// The first call opens the file.
bool enabled();

/// A stretch of this thread's time. Stretches nest.
void begin(const char* category, const char* name);
void end();

/// Names a queue's track.
void name_queue(queue_id queue, std::string_view device);

/// Records the command that replaces `last` while this lives, if one does.
class command {
 public:
  command(const event_ptr& last, cl_kernel kernel, std::size_t work_items)
      : command(last, nullptr, kernel, work_items) {}
  command(const event_ptr& last, const char* transfer, std::size_t bytes) : command(last, transfer, nullptr, bytes) {}
  command(const command&) = delete;
  command& operator=(const command&) = delete;
  ~command();

 private:
  command(const event_ptr& last, const char* transfer, cl_kernel kernel, std::size_t amount);

  const event_ptr& last_;
  const event* before_;
  const char* transfer_;
  cl_kernel kernel_;
  std::size_t amount_;
  std::chrono::steady_clock::time_point enqueued_;
};

}  // namespace volley::detail::timeline
