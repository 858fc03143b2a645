#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include <volley/detail/core/operation.hpp>
#include <volley/detail/primitive/map.hpp>
#include <volley/detail/primitive/sizes.hpp>
#include <volley/detail/typed/slice.hpp>
#include <volley/functional/expr.hpp>

// The values of futures while they are still on the device.
namespace volley::detail {

/// For each `T` that a future can hold: its `form` on the device, a stand-in for it (`none`), the same form with
/// `change` applied to each of its terms, counts and sequences in turn (`with`), and how the host gets the value once
/// the call has ended (`fetch`).
template <class T>
struct pending {
  using form = term;

  static form none() { return zero_of(type_of<T>()); }
  static form with(const form& value, const auto& change) { return change(value); }
  static T fetch(const form& value, error& failure) {
    std::array<std::byte, sizeof(T)> bytes{};
    if (!failure) failure = read_value(value, bytes.data());
    return std::bit_cast<T>(bytes);
  }
};

template <>
struct pending<std::monostate> {
  using form = std::monostate;

  static form none() { return {}; }
  static form with(form /*value*/, const auto& /*change*/) { return {}; }
  static form fetch(form /*value*/, error& /*failure*/) { return {}; }
};

template <>
struct pending<void> : pending<std::monostate> {};

template <>
struct pending<std::size_t> {
  using form = count;

  static form none() { return {}; }
  static form with(const form& value, const auto& change) { return change(value); }
  static std::size_t fetch(const form& value, error& failure) {
    if (failure) return 0;
    const result<std::size_t> exact = value.fetch();
    failure = exact.error();
    return exact.value_or(0);
  }
};

template <position_like Iterator>
struct pending<Iterator> {
  using form = position<Iterator>;

  static form none() { return {open_position(iterator<typename position_traits<Iterator>::element>())}; }
  static form with(const form& value, const auto& change) { return {{value.from, change(value.index)}, value.zero}; }
  static Iterator fetch(const form& value, error& failure) {
    const std::size_t index = pending<std::size_t>::fetch(value.index, failure);
    if constexpr (is_own_iterator<Iterator>) {
      return inside::make<Iterator>(cursor{value.from, index});
    } else {
      return value.zero + static_cast<std::ptrdiff_t>(index);
    }
  }
};

/// What `snapshot` gave.
template <class T>
struct download : sequence {};

template <class T>
struct pending<std::vector<T>> {
  using form = download<T>;

  static form none() { return {}; }
  static form with(const form& value, const auto& change) {
    const sequence elements = change(static_cast<const sequence&>(value));
    return {elements.first(change(value.size()))};
  }
  static std::vector<T> fetch(const form& value, error& failure) {
    const std::size_t size = pending<std::size_t>::fetch(value.size(), failure);
    const T* first = static_cast<const T*>(host_data(value));
    std::vector<T> elements;
    elements.reserve(size);
    if constexpr (!std::is_same_v<T, bool>) touch_pages(elements.data(), size * sizeof(T));
    elements.assign(first, first + size);
    return elements;
  }
};

template <template <class...> class Tuple, class... T>
struct pending_parts {
  using form = Tuple<typename pending<T>::form...>;

  static form none() { return {pending<T>::none()...}; }
  static form with(const form& value, const auto& change) {
    return std::apply([&](const auto&... parts) { return form{pending<T>::with(parts, change)...}; }, value);
  }
  static Tuple<T...> fetch(const form& value, error& failure) {
    return std::apply([&](const auto&... parts) { return Tuple<T...>{pending<T>::fetch(parts, failure)...}; }, value);
  }
};

template <class A, class B>
struct pending<std::pair<A, B>> : pending_parts<std::pair, A, B> {};

template <class... T>
struct pending<std::tuple<T...>> : pending_parts<std::tuple, T...> {};

/// Gives the parts of a form a further dependency.
struct attaching {
  const verdict_ptr& dependency;

  term operator()(const term& value) const { return depending_on(value, dependency); }
  count operator()(const count& value) const { return value.depending_on(dependency); }
  sequence operator()(const sequence& elements) const { return elements; }
};

/// The form of a readable value.
template <class T>
typename pending<T>::form form_of(const term& value) {
  if constexpr (is_split<T>) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return typename pending<T>::form{form_of<std::tuple_element_t<I, T>>(member(value, I))...};
    }(std::make_index_sequence<std::tuple_size_v<T>>{});
  } else if constexpr (std::is_same_v<T, std::size_t>) {
    return count(value, 0, std::numeric_limits<std::size_t>::max());
  } else {
    return convert(type_of<T>(), value);
  }
}

/// The other way.
template <class T>
term term_of_form(const typename pending<T>::form& value) {
  if constexpr (is_split<T>) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return compose(type_of<T>(), std::array{term_of_form<std::tuple_element_t<I, T>>(std::get<I>(value))...});
    }(std::make_index_sequence<std::tuple_size_v<T>>{});
  } else if constexpr (std::is_same_v<T, std::size_t>) {
    return value.as_term();
  } else {
    return value;
  }
}

/// A future's value.
template <class T>
struct outcome {
  using value_type = T;
  typename pending<T>::form form;
};

// What an algorithm's body may return, made readable by the host.

template <class T>
outcome<T> conclude(call& self, const expr<T>& value) {
  const term given = term_of(value);
  return {form_of<T>(is_readable(given) ? given : evaluate(self, given))};
}

inline outcome<std::size_t> conclude(call& self, const count& value) { return {simplify(self, value)}; }

template <class Iterator>
outcome<Iterator> conclude(call& self, position<Iterator> at) {
  if (!at.index.is_plain()) at.index = at.from->origin().must_wait ? resolve(self, at.index) : simplify(self, at.index);
  return {std::move(at)};
}

template <class T>
outcome<std::vector<T>> conclude(call& /*self*/, const download<T>& copy) {
  return {copy};
}

template <class A, class B>
auto conclude(call& self, const std::pair<A, B>& both) {
  auto first = conclude(self, both.first);
  auto second = conclude(self, both.second);
  return outcome<std::pair<value_t<decltype(first)>, value_t<decltype(second)>>>{
      {std::move(first.form), std::move(second.form)}};
}

}  // namespace volley::detail
