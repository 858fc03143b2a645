#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include <boost/container/small_vector.hpp>
#include <volley/detail/core/operation.hpp>
#include <volley/detail/ir/slot.hpp>

#include "core/queue_state.hpp"
#include "ir/access.hpp"
#include "runtime/recycled.hpp"

namespace volley::detail {

class recording;

/// What becomes a `call_report`, in a form that costs a call no allocation.
struct choices {
  struct choice {
    const char* strategy;
    std::optional<family> kernels;
    bool smaller_tile = false;

    bool operator==(const choice&) const = default;
    [[nodiscard]] std::string describe() const;
  };

  /// Gives whether it is new.
  bool add(const choice& latest);

  boost::container::small_vector<choice, 3> made;
  bool fell_back = false;
  std::size_t scratch_bytes = 0;
};

class operation {
 public:
  operation() = default;
  operation(const operation&) = delete;
  operation& operator=(const operation&) = delete;
  ~operation() {
    if (refused) outcome->dismissible = false;
  }

  queue_ptr queue;
  boost::container::small_vector<event_ptr, 1> events;
  verdict_ptr outcome;
  bool refused = false;
  /// Of a chain's body, so that it never runs by itself.
  bool is_recorded = false;
  choices report;
  /// Of a join: the first of its calls that were refused.
  std::vector<operation_ptr> refused_parts;

  /// Of a continuation: 1 until it has run, and the jobs that wait for that.
  std::atomic<int> awaits_host = 0;
  std::vector<std::function<void()>> followers;

  std::once_flag summarised;
  /// Stands for `events` where there is not exactly one.
  event_ptr summary;
};

struct call_state : recycled<call_state, 2> {
  call_state(const char* called, queue_ptr on) : name(called), queue(std::move(on)) {}

  [[nodiscard]] context_state& context() const { return *queue->context; }
  [[nodiscard]] driver_queue& driver() const { return *queue->driver; }

  /// Fails the call if it has not failed, with its name before the message.
  void fail(const error& why);
  void depend_on(const verdict_ptr& dependency) {
    if (dependency) add_dependency(dependency);
  }
  void add_dependency(const verdict_ptr& dependency);
  /// Before an access: a read depends on the marks under it.
  void admit(const access& use);
  /// After a write has been enqueued.
  void wrote(const access& use);
  /// For a write that the failed call will not make.
  void abandon(const access& use);
  /// The buffer in which the call's kernels report faults.
  result<storage_ptr> status_buffer();
  /// Memory that no user sees.
  result<storage_ptr> allocate(std::size_t bytes, purpose use) const;
  /// A container's.
  result<storage_ptr> allocate_visible(std::size_t bytes, purpose use) const;
  /// Prints a line if `VOLLEY_LOG` asks for it.
  void log(const std::string& line) const;

  const char* name;
  queue_ptr queue;
  error failure;
  /// What it depends on that may yet fail.
  verdict_ptr dependencies;
  /// Its latest command. Each command of a call follows the one before.
  event_ptr last;
  storage_ptr status;
  boost::container::small_vector<access, 2> outputs;
  /// The trace of a function that makes this call, which has no part in it.
  trace* interrupted = nullptr;
  /// The chain that it is recorded in or is a run of, whose placeholders it may thus use.
  std::uint64_t chain = 0;
  // While it is being recorded.
  recording* recorded_in = nullptr;
  std::size_t recorded_steps = 0;
  verdict_ptr refused_with;
  /// The driver may be about to read borrowed memory, whose owner takes a refusal for the end of the call.
  bool reads_borrowed = false;
  bool changed_data = false;
  /// It will check the size of an output after writing that.
  bool has_open_output = false;
  bool is_traced = false;
  std::size_t temporary_bytes = 0;
  /// What the future will have.
  operation_ptr work = make_recycled<operation>();
  choices& report = work->report;
};

}  // namespace volley::detail
