#pragma once

#include <memory>

#include <volley/core/context.hpp>
#include <volley/core/result.hpp>

namespace volley {

namespace detail {
class queue_state;
}  // namespace detail

struct queue_options {
  /// Lets calls that share no data overlap, where the device can. Results are those of program order either way.
  bool out_of_order = false;
  bool profiling = false;
};

/// Where calls are enqueued. Copies share the queue, also between threads.
class command_queue {
 public:
  explicit command_queue(const volley::context& in, queue_options options = {});
  // Moving copies, so that no queue is ever empty.
  command_queue(const command_queue&) = default;
  command_queue& operator=(const command_queue&) = default;
  ~command_queue() = default;

  [[nodiscard]] volley::context context() const;
  [[nodiscard]] volley::device device() const;
  /// Why the queue could not be made. Every call on it then fails with this.
  [[nodiscard]] volley::error error() const;
  [[nodiscard]] cl_command_queue native() const;

  /// Waits for all work. Gives the first failure since the last `finish()` that no `or_else` took over.
  result<void> finish() const;  // NOLINT(modernize-use-nodiscard): the futures tell the same.
  /// Makes all later work wait for an event of the same context. If that fails, so does every call up to `finish()`.
  result<void> enqueue_wait(cl_event foreign) const;  // NOLINT(modernize-use-nodiscard): the failure follows the calls.

  friend bool operator==(const command_queue&, const command_queue&) = default;

 private:
  friend struct detail::inside;
  explicit command_queue(std::shared_ptr<detail::queue_state> state) : state_(std::move(state)) {}

  std::shared_ptr<detail::queue_state> state_;
};

/// One in-order queue on `default_device()`, shared by the whole process.
command_queue default_queue();

/// Wraps a queue of the user's, and shares it.
command_queue adopt(cl_command_queue queue);

}  // namespace volley
