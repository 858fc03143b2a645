#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include <volley/detail/core/holder.hpp>

#include "core/call_state.hpp"

// While a chain's body runs, its calls check their arguments as ever, but their jobs are kept instead of being done.
namespace volley::detail {

class outline;
class planner;

/// A frozen job, or a run of another chain.
struct recorded_step {
  /// Of its call.
  const char* name;
  std::uintptr_t primitive = 0;
  /// A shared pointer to it.
  std::any job = {};
  std::function<void(outline&)> describe = {};
  std::function<void(planner&)> plan = {};
  std::function<void(call&)> stream = {};
  /// In place of all those.
  std::function<void(call&)> act = {};
  std::vector<access> accesses = {};
};

struct holding {
  std::weak_ptr<const backing> elements;
  const storage* memory = nullptr;
  /// The chain whose body made the container, or 0.
  std::uint64_t made_in = 0;
};

/// A container as a chain has found it.
struct bound_container {
  std::weak_ptr<holding> container;
  std::shared_ptr<const backing> elements;
  std::size_t size;

  [[nodiscard]] bool has_changed() const;
};

class recording {
 public:
  /// What this thread is recording, if anything.
  static constinit thread_local recording* live;

  /// Has this thread record into `into`, or with null run its calls, while it lives.
  class scope {
   public:
    explicit scope(recording* into) : outer_(std::exchange(live, into)) {}
    scope(const scope&) = delete;
    scope& operator=(const scope&) = delete;
    ~scope() { live = outer_; }

   private:
    recording* outer_;
  };

  /// A null queue is that of the first call.
  explicit recording(queue_ptr on);

  /// Fails the live recording, if there is one, and gives that failure.
  static error refuse(std::string_view what, std::string_view mend);

  // For calls.

  void join(call_state& self);
  void leave(const call_state& self);
  storage_ptr placeholder(std::size_t bytes, purpose use);
  void add(call_state& self, recorded_step step);
  void bind(const std::shared_ptr<holding>& container);

  /// Once the body has returned. Gives memory to the containers that have outlived it.
  error conclude();

  const std::uint64_t chain;
  queue_ptr queue;
  std::vector<recorded_step> steps;
  std::vector<bound_container> containers;
  /// What the outside futures in it depend on.
  verdict_ptr dependency;
  /// Counts the runs from 1, if something has asked for that.
  term run_number;

 private:
  error check_containers();

  std::vector<verdict_ptr> failures_;
  std::vector<std::weak_ptr<storage>> placeholders_;
};

inline error plain_host_range() {
  return {errc::invalid_argument,
          "a plain host range cannot be recorded: copy it to a vl::vector first, or use vl::borrow"};
}

inline error used_outside_body() {
  return {errc::invalid_argument,
          "a future or a range of a recorded body is used outside it: return it from the body, and use a run's result"};
}

}  // namespace volley::detail
