#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

#include <volley/core/error.hpp>

namespace volley::detail {

/// Numbers the queues of the process from 1.
using queue_id = std::uint64_t;

class command_log;

class event {
 public:
  /// Takes over the reference. `queue` is 0 for a foreign event. A command is `in_vain` if it needed one that failed.
  /// `place` numbers the commands of an in-order queue from 1.
  event(cl_event handle, queue_id queue, bool in_vain = false, std::uint64_t place = 0)
      : handle_(handle), queue_(queue), place_(place), in_vain_(in_vain) {}
  event(const event&) = delete;
  event& operator=(const event&) = delete;
  ~event();

  /// Has it fail if a command before `number` in the log does. Only before the event is shared.
  void follow(std::shared_ptr<command_log> log, std::uint64_t number) {
    log_ = std::move(log);
    number_ = number;
  }

  [[nodiscard]] cl_event native() const { return handle_; }
  [[nodiscard]] queue_id queue() const { return queue_; }
  /// Whether its end is known to imply that of `other`.
  [[nodiscard]] bool implies(const event& other) const {
    return this == &other || (queue_ == other.queue_ && other.place_ != 0 && other.place_ < place_);
  }
  /// Whether it has completed or failed. Never waits.
  [[nodiscard]] bool ended() const;
  /// Only the wait tells on every driver whether a command really ran.
  [[nodiscard]] error wait() const;
  /// Never waits, but may ask the driver each time.
  [[nodiscard]] bool failed() const { return in_vain_ || (ended() && wait()); }

 private:
  cl_event handle_;
  queue_id queue_;
  std::uint64_t place_;
  std::shared_ptr<command_log> log_;
  std::uint64_t number_ = 0;
  bool in_vain_;
  mutable std::atomic<bool> ended_ = false;
};

using event_ptr = std::shared_ptr<const event>;

/// Shares an event that the user owns.
event_ptr foreign_event(cl_event handle);

}  // namespace volley::detail
