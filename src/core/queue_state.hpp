#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "core/context_state.hpp"
#include "runtime/driver_queue.hpp"
#include "runtime/verdict.hpp"

namespace volley::detail {

/// A queue, and what its next `finish` has to report.
class queue_state {
 public:
  queue_state(context_ptr in, result<std::unique_ptr<driver_queue>> made);

  /// Notes a call that has failed or still may.
  void record(const verdict_ptr& outcome);
  /// Makes every call up to the next `finish` depend on a foreign event's verdict.
  void add_gate(const verdict_ptr& foreign);
  verdict_ptr gate();
  error finish();

  const context_ptr context;
  const error failure;
  /// Null if `failure` is set.
  const std::unique_ptr<driver_queue> driver;

 private:
  std::mutex guard_;
  std::vector<verdict_ptr> log_;
  std::size_t tidy_at_ = 0;
  verdict_ptr gate_;
  std::atomic<bool> gated_ = false;
};

}  // namespace volley::detail
