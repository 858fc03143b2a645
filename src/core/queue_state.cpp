#include "core/queue_state.hpp"

#include <algorithm>
#include <utility>

#include "runtime/status.hpp"

namespace volley::detail {

queue_state::queue_state(context_ptr in, result<std::unique_ptr<driver_queue>> made)
    : context(std::move(in)), failure(made.error()), driver(made ? *std::move(made) : nullptr) {}

// A caller can make verdicts faster than the library's threads settle them, and each holds memory until then.
void queue_state::settle_backlog(std::unique_lock<std::mutex>& lock) {
  const std::vector<entry> backlog = log_;
  lock.unlock();
  for (auto each = backlog.begin(); each != backlog.end() && each->outcome->ready(); ++each) each->outcome->settle();
  lock.lock();
}

void queue_state::record(const verdict_ptr& outcome) {
  constexpr std::size_t long_backlog = 128;
  std::unique_lock lock(guard_);
  if (log_.size() >= std::max(tidy_at_, long_backlog)) settle_backlog(lock);
  if (log_.size() >= tidy_at_) {
    // Only the first failure is reported, so a program that never calls `finish` keeps a short log.
    bool decided = false;
    std::erase_if(log_, [&](const entry& each) {
      if (each.outcome->harmless() || (decided && each.outcome->settled())) return true;
      decided = decided || (each.number > claimed_ && each.outcome->failed_for_good());
      return false;
    });
    tidy_at_ = 2 * log_.size() + 16;
  }
  const bool repeats = !log_.empty() && log_.back().number > claimed_ && log_.back().outcome == outcome;
  if (!repeats) log_.push_back({++recorded_, outcome});
}

error queue_state::wait_for(cl_event foreign) {
  if (failure) return failure;
  const result<verdict_ptr> awaited = driver->wait_for(foreign);
  error refusal = awaited ? error() : within("enqueue_wait", awaited.error());
  // Running the later work without the wait would be a race.
  const verdict_ptr outcome = awaited ? *awaited : failed_verdict(refusal);
  record(outcome);
  const std::scoped_lock lock(awaited_guard_);
  awaited_ = both(awaited_, outcome);
  awaits_ = true;
  return refusal;
}

verdict_ptr queue_state::look_at_awaited() {
  const std::scoped_lock lock(awaited_guard_);
  awaits_ = !drop_if_well(awaited_);
  return awaited_;
}

error queue_state::finish() {
  if (failure) return failure;
  const verdict_ptr passed = awaited();
  // The entries stay in the log meanwhile, since another thread's `finish` has to wait for them too.
  std::unique_lock lock(guard_);
  const std::vector<entry> due = log_;
  const std::uint64_t last_due = recorded_;
  const std::uint64_t claimed_by_others = std::exchange(claimed_, last_due);
  lock.unlock();

  const error lost = driver->finish();
  error first;
  for (const entry& each : due) {
    const error outcome = each.outcome->settle();
    if (!first && each.number > claimed_by_others && !each.outcome->dismissed) first = outcome;
  }
  if (const std::scoped_lock forgiving(awaited_guard_); awaited_ == passed) awaited_.reset();
  lock.lock();
  std::erase_if(log_, [&](const entry& each) { return each.number <= last_due; });
  return first ? first : lost;
}

}  // namespace volley::detail
