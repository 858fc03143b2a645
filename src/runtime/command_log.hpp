#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <mutex>

#include "runtime/verdict.hpp"

namespace volley::detail {

/// The commands of a context that are not yet known to have succeeded, for a driver that may fail one and run the next.
/// OpenCL leaves the state of the context open after that, so all that was enqueued later counts as failed too.
class command_log {
 public:
  command_log() = default;
  command_log(const command_log&) = delete;
  command_log& operator=(const command_log&) = delete;
  ~command_log();

  /// Gives the command's number. If `excuse` fails, the driver has skipped the command, which its call reports.
  std::uint64_t add(cl_event command, queue_id queue, bool in_order, verdict_ptr excuse);
  /// The failure of a command with a lower number, among those that have ended.
  error failure_before(std::uint64_t number = UINT64_MAX);
  /// Asks the driver nothing.
  error known_failure();

 private:
  struct entry {
    cl_event command;
    std::uint64_t number;
    verdict_ptr excuse;
  };
  struct queue_entries {
    std::deque<entry> open;
    bool in_order = true;
    std::size_t look_at = 0;  ///< The size at which those that have ended are next dropped.
  };

  bool has_ended(const entry& logged);
  void drop_ended(queue_entries& queue, std::uint64_t before);

  std::mutex guard_;
  std::map<queue_id, queue_entries> queues_;
  std::uint64_t commands_ = 0;
  std::uint64_t first_failed_ = UINT64_MAX;
  error failure_;
};

}  // namespace volley::detail
