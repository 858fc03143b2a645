#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <volley/functional/vocabulary.hpp>

// Loops and branches in traced functions. A body runs on the host while it is traced, so only traced values are carried
// through it.
namespace volley {

namespace detail {

template <class Body, class... Arguments>
void run_body(Body& body, const Arguments&... arguments) {
  static_assert(std::is_void_v<decltype(body(arguments...))>,
                "the body of a loop or a branch gives no value: assign to a variable, or leave with vl::break_()");
  body(arguments...);
}

/// `at + step`, or `last` if that comes first, so that a counter never overflows.
template <class T, class Step>
expr<T> advanced(const expr<T>& at, const expr<Step>& step, const expr<T>& last) {
  if constexpr (std::is_integral_v<T> && std::is_integral_v<Step>) {
    using word = std::conditional_t<sizeof(T) <= 4 && sizeof(Step) <= 4, std::uint32_t, std::uint64_t>;
    return if_else(cast<word>(last) - cast<word>(at) > cast<word>(step), cast<T>(cast<word>(at) + cast<word>(step)),
                   last);
  } else {
    return at + step;
  }
}

template <class First, class Last>
using counter_t = std::common_type_t<sum_t<value_of_t<First>>, sum_t<value_of_t<Last>>>;

}  // namespace detail

/// Leaves the innermost loop.
inline void break_() { detail::leave_loop(); }

/// `if (condition) body();`
template <detail::operand Condition, std::invocable Body>
void if_(const Condition& condition, Body body) {
  const detail::statement_scope branch(detail::term_as<bool>(condition));
  detail::run_body(body);
}

/// `if (condition) body(); else other();`
template <detail::operand Condition, std::invocable Body, std::invocable Other>
void if_(const Condition& condition, Body body, Other other) {
  detail::statement_scope branch(detail::term_as<bool>(condition));
  detail::run_body(body);
  branch.otherwise();
  detail::run_body(other);
}

/// `while (condition()) body();`
template <std::invocable Condition, std::invocable Body>
void while_(Condition condition, Body body) {
  const detail::statement_scope loop;
  if_(!expr<bool>(condition()), break_);
  detail::run_body(body);
}

/// Calls `body(i)` for `i` from `first` up to `last`, in their common type. The bounds are read once.
template <detail::operand First, detail::operand Last, class Body>
void for_(const First& first, const Last& last, Body body) {
  using counter = expr<detail::counter_t<First, Last>>;
  counter at = first;
  const counter end = last;
  while_([&] { return at < end; },
         [&] {
           detail::run_body(body, counter(at));
           ++at;
         });
}

/// The same in steps. A host `increment` below 1 fails the call, and with a traced one there is no turn.
template <detail::operand First, detail::operand Last, detail::operand Step, class Body>
void for_(const First& first, const Last& last, const Step& increment, Body body) {
  using counter = expr<detail::counter_t<First, Last>>;
  const expr<detail::value_of_t<Step>> stride = increment;
  counter at = first;
  const counter end = if_else(stride >= detail::one(), counter(last), at);
  detail::statement_scope loop;
  if constexpr (detail::arithmetic_or_half<Step>) {
    if (!(increment >= 1)) loop.refuse("vl::for_ counts up, so its step must be at least 1");
  }
  if_(!(at < end), break_);
  detail::run_body(body, counter(at));
  at = detail::advanced(at, stride, end);
}

}  // namespace volley
