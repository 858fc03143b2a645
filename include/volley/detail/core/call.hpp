#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include <volley/detail/ir/sequence.hpp>

namespace volley::detail {

class operation;
using operation_ptr = std::shared_ptr<operation>;
struct call_state;

/// One use of an algorithm, from its arguments to its future. The first failure sticks: later primitives only mark
/// their outputs and give placeholders, so a composition needs no checks between its steps.
class call {
 public:
  /// `name` has static storage. A null queue is the default queue.
  call(const char* name, queue_ptr queue);
  call(const call&) = delete;
  call& operator=(const call&) = delete;
  ~call();

  void fail(const error& why);
  [[nodiscard]] bool failed() const;
  /// The call fails if `dependency` does.
  void depend_on(const verdict_ptr& dependency);

  /// Runs one way to do the rest of the call. Gives false if a shortage of memory stopped that before it changed any
  /// data: the call then goes on as if it had not been tried.
  bool tries(const std::function<void()>& attempt);

  /// Uninitialised device memory for `size.high()` elements.
  sequence temporary(const type& element, const count& size);
  /// The value that work leaves in a one-element temporary.
  [[nodiscard]] term value_of(const sequence& cell) const;

  operation_ptr finish();

  [[nodiscard]] call_state& state() const { return *state_; }

 private:
  std::unique_ptr<call_state> state_;
};

/// The queue of the first call that has a part in an expression, if that queue still exists.
queue_ptr queue_behind(const term& value);

}  // namespace volley::detail
