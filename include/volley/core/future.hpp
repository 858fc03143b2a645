#pragma once

#include <chrono>
#include <concepts>
#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#include <volley/core/task.hpp>
#include <volley/detail/core/pending.hpp>
#include <volley/functional/operators.hpp>

namespace volley {

template <class T>
class future;

namespace detail {

template <class T>
struct future_state {
  operation_ptr work;
  /// Whatever uses it fails if the call did.
  typename pending<T>::form form;
};

/// The verdict is attached once, so that all uses of the future are one leaf whether or not it has settled.
template <class T>
future<T> make_future(operation_ptr work, const typename pending<T>::form& value) {
  typename pending<T>::form attached = pending<T>::with(value, attaching{verdict_of(*work)});
  return inside::make<future<T>>(std::move(work), std::move(attached));
}

}  // namespace detail

/// What a call will give. It can be an operand of further calls, with no trip to the host. The work runs whether or
/// not the future is kept. Copies share the call, also between threads.
template <class T>
class future : public detail::lookup::with_mathematics {
 public:
  using value_type = T;

  /// Belongs to no call: it has failed with `errc::invalid_argument`.
  future() : future(detail::make_future<T>(detail::no_operation(), detail::pending<T>::none())) {}
  // Moving copies, so that no future is ever empty.
  future(const future&) = default;
  future& operator=(const future&) = default;
  ~future() = default;

  /// Waits. May be called again.
  [[nodiscard]] result<T> get() const {
    error failure = detail::await(*state_.work);
    if constexpr (!std::is_void_v<T>) {
      if (failure) return failure;
      T value = detail::pending<T>::fetch(state_.form, failure);
      if (!failure) return value;
    }
    return failure;
  }

  result<void> wait() const { return detail::await(*state_.work); }  // NOLINT(modernize-use-nodiscard)
  [[nodiscard]] bool ready() const { return detail::has_ended(*state_.work); }

  /// Whether it became ready in time.
  template <class Rep, class Period>
  bool wait_for(std::chrono::duration<Rep, Period> patience) const {  // NOLINT(modernize-use-nodiscard)
    return detail::ends_within(*state_.work, patience);
  }

  /// Completes with the call's work on the device, and is valid while the future lives. Only `wait` tells whether the
  /// call failed. Null if the queue could not be made, or if `when_all` joined work of several contexts.
  [[nodiscard]] cl_event event() const { return detail::event_of(*state_.work); }

  /// Waits.
  [[nodiscard]] call_report report() const {
    wait();
    return detail::report_of(*state_.work);
  }

  /// If the call was refused, clears its marks and gives `recover(error)` at once; otherwise gives this future.
  template <class F>
    requires std::convertible_to<std::invoke_result_t<F&, error>, future>
  future or_else(F recover) const {
    const error refusal = detail::take_over(*state_.work);
    return refusal ? future(recover(refusal)) : *this;
  }

  /// Runs `next(result<T>)` on a library thread once the call has ended. It may enqueue and wait.
  template <std::invocable<result<T>> F>
  task<detail::continued_t<F, T>> then(F next) const {
    return detail::continue_with(*this, state_.work, std::move(next));
  }

 private:
  friend struct detail::inside;
  future(detail::operation_ptr work, typename detail::pending<T>::form form)
      : state_{std::move(work), std::move(form)} {}

  detail::future_state<T> state_;
};

namespace detail {

template <class X>
inline constexpr bool is_future = false;
template <class T>
inline constexpr bool is_future<future<T>> = true;

template <class T>
const typename pending<T>::form& operand_form(const future<T>& promised) {
  return inside::state(promised).form;
}

template <element T>
struct operand_traits<future<T>> {
  static constexpr bool symbolic = true;

  static expr<T> to_expr(const future<T>& promised) { return typed<T>(term_of_form<T>(operand_form(promised))); }
};

template <position_like Iterator>
struct position_traits<future<Iterator>> {
  using element = typename position_traits<Iterator>::element;

  static position<Iterator> open(const future<Iterator>& promised) { return operand_form(promised); }
};

template <class T>
using tuple_part_t = std::conditional_t<std::is_void_v<T>, std::monostate, T>;

}  // namespace detail

/// One member of a future pair or tuple.
template <std::size_t I, class T>
  requires detail::is_split<T>
future<std::tuple_element_t<I, T>> get(const future<T>& whole) {
  const auto& state = detail::inside::state(whole);
  return detail::inside::make<future<std::tuple_element_t<I, T>>>(state.work, std::get<I>(state.form));
}

/// Ends when all have, and fails as the first that does. A `future<void>` gives a `std::monostate`.
template <class... T>
future<std::tuple<detail::tuple_part_t<T>...>> when_all(const future<T>&... parts) {
  return detail::make_future<std::tuple<detail::tuple_part_t<T>...>>(
      detail::joined({detail::inside::state(parts).work...}),
      std::tuple<typename detail::pending<T>::form...>(detail::inside::state(parts).form...));
}

}  // namespace volley
