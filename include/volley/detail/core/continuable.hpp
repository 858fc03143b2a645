#pragma once

#include <concepts>

#include <volley/core/future.hpp>

namespace volley::detail {

/// A future or a task.
template <class X>
concept continuable = std::same_as<X, future<typename X::value_type>> || std::same_as<X, task<typename X::value_type>>;

template <class T>
const operation_ptr& work_of(const future<T>& awaited) {
  return inside::state(awaited).work;
}
template <class T>
const operation_ptr& work_of(const task<T>& awaited) {
  return inside::state(awaited)->work;
}

template <continuable X>
using result_of = result<typename X::value_type>;

}  // namespace volley::detail
