#include <map>
#include <utility>

#include <volley/core/command_queue.hpp>

#include "core/queue_state.hpp"
#include "runtime/status.hpp"

namespace volley {
namespace detail {

namespace {

/// The live queues, so that adopting one gives the state that it already has.
struct queue_registry {
  std::mutex guard;
  std::map<cl_command_queue, std::weak_ptr<queue_state>> known;

  static queue_registry& all() {
    static auto& only = *new queue_registry;  // Static objects may adopt queues during exit.
    return only;
  }

  /// Needs `guard`.
  void add(const std::shared_ptr<queue_state>& queue) {
    std::erase_if(known, [](const auto& entry) { return entry.second.expired(); });
    if (!queue->failure) known[queue->driver->native()] = queue;
  }
};

}  // namespace

queue_state::queue_state(context_ptr in, result<std::unique_ptr<driver_queue>> made)
    : context(std::move(in)), failure(made.error()), driver(made ? *std::move(made) : nullptr) {}

void queue_state::record(const verdict_ptr& outcome) {
  const std::scoped_lock lock(guard_);
  if (log_.size() >= tidy_at_) {
    // Only the first failure is reported, so a program that never calls `finish` keeps a short log.
    bool decided = false;
    std::erase_if(log_, [&](const verdict_ptr& entry) {
      if (entry->harmless() || (decided && entry->settled())) return true;
      decided = decided || entry->failed_for_good();
      return false;
    });
    tidy_at_ = 2 * log_.size() + 16;
  }
  if (log_.empty() || log_.back() != outcome) log_.push_back(outcome);
}

void queue_state::add_gate(const verdict_ptr& foreign) {
  record(foreign);
  const std::scoped_lock lock(guard_);
  gate_ = both(gate_, foreign);
  gated_ = true;
}

verdict_ptr queue_state::gate() {
  if (!gated_) return nullptr;
  const std::scoped_lock lock(guard_);
  // A driver skips the commands behind a failed event, so no later call may run on what they left undone.
  if (gate_ && gate_->ready() && !gate_->settle()) gate_.reset();
  gated_ = gate_ != nullptr;
  return gate_;
}

error queue_state::finish() {
  if (failure) return failure;
  std::unique_lock lock(guard_);
  const std::vector<verdict_ptr> due = std::exchange(log_, {});
  const verdict_ptr passed = gate_;
  lock.unlock();
  const error lost = driver->finish();
  error first;
  for (const verdict_ptr& entry : due) {
    const error outcome = entry->settle();
    if (!first && !entry->dismissed) first = outcome;
  }
  lock.lock();
  if (gate_ == passed) gate_.reset();
  return first ? first : lost;
}

}  // namespace detail

command_queue::command_queue(const volley::context& in, queue_options options) {
  const detail::context_ptr& home = detail::inside::state(in);
  state_ = std::make_shared<detail::queue_state>(
      home, home->failure ? home->failure
                          : detail::driver_queue::create(home->driver, options.out_of_order, options.profiling));
  const std::scoped_lock lock(detail::queue_registry::all().guard);
  detail::queue_registry::all().add(state_);
}

context command_queue::context() const { return detail::inside::make<volley::context>(state_->context); }
device command_queue::device() const { return context().device(); }
error command_queue::error() const { return state_->failure; }
cl_command_queue command_queue::native() const { return error() ? nullptr : state_->driver->native(); }
result<void> command_queue::finish() const { return state_->finish(); }

result<void> command_queue::enqueue_wait(cl_event foreign) const {
  if (error()) return error();
  const result<detail::event_ptr> shared = state_->driver->wait_for(foreign);
  if (!shared) {
    // Running the later work without the wait would be a race.
    const volley::error failure = detail::within("enqueue_wait", shared.error());
    state_->add_gate(detail::failed_verdict(failure));
    return failure;
  }
  const auto outcome =
      std::make_shared<detail::verdict>(std::initializer_list<detail::verdict_ptr>{}, *shared, nullptr);
  state_->add_gate(outcome);
  detail::settle_in_background(outcome);
  return {};
}

command_queue default_queue() {
  static const auto& only =
      *new command_queue(context(default_device()));  // Static containers may outlive it otherwise.
  return only;
}

command_queue adopt(cl_command_queue queue) {
  detail::queue_registry& all = detail::queue_registry::all();
  const std::scoped_lock lock(all.guard);
  if (auto existing = all.known[queue].lock()) return detail::inside::make<command_queue>(std::move(existing));
  const result<detail::queue_home> home = detail::home_of(queue);
  const detail::context_ptr shared = home ? detail::shared_context(home->context, home->device)
                                          : detail::failed_context(detail::within("adopt", home.error()));
  using made = result<std::unique_ptr<detail::driver_queue>>;
  auto state = std::make_shared<detail::queue_state>(
      shared, shared->failure ? made(shared->failure) : made(detail::driver_queue::share(shared->driver, queue)));
  all.add(state);
  return detail::inside::make<command_queue>(std::move(state));
}

}  // namespace volley
