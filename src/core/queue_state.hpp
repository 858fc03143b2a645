#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "core/context_state.hpp"
#include "runtime/driver_queue.hpp"
#include "runtime/timeline.hpp"
#include "runtime/verdict.hpp"

namespace volley::detail {

/// A queue, and what its next `finish` has to report.
class queue_state {
 public:
  queue_state(context_ptr in, result<std::unique_ptr<driver_queue>> made);

  /// Notes a call that has failed or still may.
  void record(const verdict_ptr& outcome);
  /// Makes every call up to the next `finish` depend on a foreign event.
  error wait_for(cl_event foreign);
  /// What a new call depends on. A driver skips the commands behind a failed event, so none may run on what those left
  /// undone.
  verdict_ptr awaited() { return awaits_ ? look_at_awaited() : nullptr; }
  error finish();

  const context_ptr context;
  const error failure;
  const bool is_traced = timeline::enabled();
  /// Null if `failure` is set.
  const std::unique_ptr<driver_queue> driver;

 private:
  struct entry {
    std::uint64_t number;
    verdict_ptr outcome;
  };

  verdict_ptr look_at_awaited();
  void settle_backlog(std::unique_lock<std::mutex>& lock);

  std::mutex guard_;
  std::vector<entry> log_;
  std::uint64_t recorded_ = 0;
  /// Some `finish` has undertaken to report the entries up to this number.
  std::uint64_t claimed_ = 0;
  std::size_t tidy_at_ = 0;
  std::mutex awaited_guard_;
  verdict_ptr awaited_;
  std::atomic<bool> awaits_ = false;
};

}  // namespace volley::detail
