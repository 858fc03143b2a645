#pragma once

#include <concepts>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include <volley/core/command_queue.hpp>
#include <volley/detail/core/operation.hpp>

namespace volley {

template <class T>
class task;

namespace detail {

template <class T>
struct task_state {
  operation_ptr work = host_operation();
  std::optional<result<T>> outcome;
};

template <class F, class T>
using continued_t = std::remove_cvref_t<std::invoke_result_t<F&, result<T>>>;

template <class U, class F, class T>
result<U> run_continuation(F& next, result<T> given) {
  const auto run = [&]() -> result<U> {
    if constexpr (std::is_void_v<U>) {
      next(std::move(given));
      return {};
    } else {
      return result<U>(std::in_place, next(std::move(given)));
    }
  };
#ifdef __cpp_exceptions
  try {
    return run();
  } catch (const std::exception& thrown) {
    return error(errc::continuation_failed, std::string("then: the continuation threw: ") + thrown.what());
  } catch (...) {
    return error(errc::continuation_failed, "then: the continuation threw something that is no std::exception");
  }
#else
  return run();
#endif
}

/// Has `next(earlier.get())` run once `work` has ended.
template <class Earlier, class F>
auto continue_with(const Earlier& earlier, const operation_ptr& work, F next) {
  using value = continued_t<F, typename Earlier::value_type>;
  auto state = std::make_shared<task_state<value>>();
  // Shared, because a job must be copyable and the user's function need not be.
  after(work, [earlier, state, shared = std::make_shared<std::optional<F>>(std::move(next))] {
    state->outcome.emplace(run_continuation<value>(**shared, earlier.get()));
    shared->reset();
    complete(*state->work);
  });
  return inside::make<task<value>>(std::move(state));
}

}  // namespace detail

/// The result of a continuation, which runs on the host. Unlike a future it is no operand.
template <class T>
class task {
 public:
  using value_type = T;

  // Moving copies, so that no task is ever empty.
  task(const task&) = default;
  task& operator=(const task&) = default;
  ~task() = default;

  /// Waits. May be called again, unless `T` cannot be copied: then the first call takes the value.
  [[nodiscard]] result<T> get() const {
    if (error never = detail::await(*state_->work)) return never;
    if constexpr (std::is_copy_constructible_v<result<T>>) {
      return *state_->outcome;
    } else {
      return std::move(*state_->outcome);
    }
  }

  result<void> wait() const {  // NOLINT(modernize-use-nodiscard): waiting is often all that is wanted.
    if (error never = detail::await(*state_->work)) return never;
    return state_->outcome->error();
  }

  template <std::invocable<result<T>> F>
  task<detail::continued_t<F, T>> then(F next) const {
    return detail::continue_with(*this, state_->work, std::move(next));
  }

 private:
  friend struct detail::inside;
  explicit task(std::shared_ptr<detail::task_state<T>> state) : state_(std::move(state)) {}

  std::shared_ptr<detail::task_state<T>> state_;
};

}  // namespace volley
