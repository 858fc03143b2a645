#pragma once

#include <concepts>

#include <volley/functional/operators.hpp>

// Atomics on a writable view's element, or on a member of one, in a function of `for_each`. Each gives the old value.
// They take `view[i]` itself, since a variable holds a copy.
namespace volley {

namespace detail {

template <class T>
constexpr bool check_not_atomic_half() {
  static_assert(!std::same_as<T, half>, "there are no atomics on vl::half: gather in floats, and copy those to halves");
  return true;
}

template <class T>
concept atomic_integer = check_not_atomic_half<T>() && std::integral<T> && (sizeof(T) == 4 || sizeof(T) == 8);

template <class T>
concept atomic_number = atomic_integer<T> || std::same_as<T, float> || std::same_as<T, double>;

}  // namespace detail

// NOLINTBEGIN(*-rvalue-reference-param-not-moved)

/// Floating-point sums may round differently from run to run.
template <detail::atomic_number T, detail::operand X>
expr<T> atomic_add(const expr<T>&& element, const X& value, detail::full_expression&& within = {}) {
  return detail::typed<T>(within.atomic("add", detail::inside::state(element), {detail::term_as<T>(value)}));
}

/// In the order of `vl::less`.
template <detail::atomic_number T, detail::operand X>
expr<T> atomic_min(const expr<T>&& element, const X& value, detail::full_expression&& within = {}) {
  return detail::typed<T>(within.atomic("min", detail::inside::state(element), {detail::term_as<T>(value)}));
}

/// In the order of `vl::less`.
template <detail::atomic_number T, detail::operand X>
expr<T> atomic_max(const expr<T>&& element, const X& value, detail::full_expression&& within = {}) {
  return detail::typed<T>(within.atomic("max", detail::inside::state(element), {detail::term_as<T>(value)}));
}

/// `element &= value`
template <detail::atomic_integer T, detail::operand X>
expr<T> atomic_and(const expr<T>&& element, const X& value, detail::full_expression&& within = {}) {
  return detail::typed<T>(within.atomic("and", detail::inside::state(element), {detail::term_as<T>(value)}));
}

/// `element |= value`
template <detail::atomic_integer T, detail::operand X>
expr<T> atomic_or(const expr<T>&& element, const X& value, detail::full_expression&& within = {}) {
  return detail::typed<T>(within.atomic("or", detail::inside::state(element), {detail::term_as<T>(value)}));
}

/// `element = value`
template <detail::atomic_integer T, detail::operand X>
expr<T> atomic_exchange(const expr<T>&& element, const X& value, detail::full_expression&& within = {}) {
  return detail::typed<T>(within.atomic("exchange", detail::inside::state(element), {detail::term_as<T>(value)}));
}

/// Stores `desired` if the element equals `expected`.
template <detail::atomic_integer T, detail::operand Expected, detail::operand Desired>
expr<T> atomic_compare_exchange(const expr<T>&& element, const Expected& expected, const Desired& desired,
                                detail::full_expression&& within = {}) {
  return detail::typed<T>(within.atomic("compare_exchange", detail::inside::state(element),
                                        {detail::term_as<T>(expected), detail::term_as<T>(desired)}));
}

// NOLINTEND(*-rvalue-reference-param-not-moved)

}  // namespace volley
