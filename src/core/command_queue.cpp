#include <utility>

#include <volley/core/command_queue.hpp>

#include "core/queue_state.hpp"
#include "core/recording.hpp"
#include "core/weak_registry.hpp"
#include "runtime/status.hpp"

namespace volley {

namespace {

using queue_registry = detail::weak_registry<cl_command_queue, detail::queue_state>;

}  // namespace

command_queue::command_queue(const volley::context& in, queue_options options) {
  const detail::context_ptr& home = detail::inside::state(in);
  state_ = std::make_shared<detail::queue_state>(
      home, home->failure ? home->failure
                          : detail::driver_queue::create(home->driver, options.out_of_order, options.profiling));
  queue_registry::all().find_or_add(native(), [&] { return state_; });
}

context command_queue::context() const { return detail::inside::make<volley::context>(state_->context); }
device command_queue::device() const { return context().device(); }
error command_queue::error() const { return state_->failure; }
cl_command_queue command_queue::native() const { return error() ? nullptr : state_->driver->native(); }
result<void> command_queue::finish() const {
  const volley::error refusal = detail::recording::refuse("a queue's `finish`", "wait for a run instead");
  return refusal ? refusal : state_->finish();
}

result<void> command_queue::enqueue_wait(cl_event foreign) const {
  const volley::error refusal = detail::recording::refuse("`enqueue_wait`", "call it before a run");
  return refusal ? refusal : state_->wait_for(foreign);
}

command_queue default_queue() {
  // Static containers may outlive it otherwise.
  static const auto& only = *new command_queue(context(default_device()));
  return only;
}

command_queue adopt(cl_command_queue queue) {
  return detail::inside::make<command_queue>(queue_registry::all().find_or_add(queue, [&] {
    const result<detail::queue_home> home = detail::home_of(queue);
    const detail::context_ptr shared = home ? detail::shared_context(home->context, home->device)
                                            : detail::failed_context(detail::within("adopt", home.error()));
    if (shared->failure) return std::make_shared<detail::queue_state>(shared, shared->failure);
    return std::make_shared<detail::queue_state>(shared, detail::driver_queue::share(shared->driver, queue));
  }));
}

}  // namespace volley
