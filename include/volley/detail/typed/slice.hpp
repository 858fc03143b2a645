#pragma once

#include <concepts>
#include <functional>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>

#include <volley/detail/typed/trace.hpp>
#include <volley/range/iterator.hpp>

// Gives every kind of iterator and range one typed form.
namespace volley::detail {

/// A place that an algorithm takes or gives, which the user knows as an `Iterator`.
template <class Iterator>
struct position : cursor {
  /// Of index 0, for iterators that are not Volley's own.
  Iterator zero = {};
};

/// For each kind of iterator: `element`, const if it is read-only, and `open(it)`, its `position`.
template <class It>
struct position_traits {};

template <class T>
struct position_traits<iterator<T>> {
  using element = T;

  static position<iterator<T>> open(const iterator<T>& at) {
    const cursor& given = inside::state(at);
    if (given.from && &given.from->element() == &type_of<T>()) return {given};
    const char* why = given.from ? "base() gave an iterator of another element type: name that, as in base<float>()"
                                 : "an iterator points into no range";
    return {{failed_sequence(type_of<T>(), error(errc::invalid_argument, why)).from(), 0}};
  }
};

template <class T>
struct position_traits<base_iterator<T>> : position_traits<iterator<T>> {};

template <std::contiguous_iterator It>
  requires element<std::iter_value_t<It>>
struct position_traits<It> {
  using element = std::remove_reference_t<std::iter_reference_t<It>>;

  static position<It> open(const It& at) {
    return {{host_sequence(type_of<element>(), std::to_address(at), unbounded).from(), 0}, at};
  }
};

/// A pointer into a C array, of which `rest` elements follow.
template <class T>
struct array_position {
  T* at;
  std::size_t rest;
  bool is_in_doubt = false;
};

template <class T>
struct position_traits<array_position<T>> {
  using element = T;

  static position<T*> open(const array_position<T>& given) {
    if (!given.is_in_doubt) return {{host_sequence(type_of<T>(), given.at, given.rest).from(), 0}, given.at};
    const error doubt(errc::invalid_argument,
                      "an array and a pointer to its edge could be one range or two: pass std::begin(array) for one, "
                      "or std::span(array) for two");
    return {{failed_sequence(type_of<T>(), doubt).from(), 0}, given.at};
  }
};

template <class X>
concept position_like = requires { typename position_traits<std::remove_cvref_t<X>>::element; };

template <position_like X>
auto open_position(const X& at) {
  return position_traits<X>::open(at);
}

template <class It>
inline constexpr bool is_own_iterator = false;
template <class T>
inline constexpr bool is_own_iterator<iterator<T>> = true;

/// A value argument: a host value, a future, or an expression of those.
template <class X>
term value_term(const X& value) {
  static_assert(
      !position_like<X> && !is_formula<X>,
      "expected a value or a future of one; a result comes from the returned future, not through an iterator");
  if constexpr (position_like<X> || is_formula<X>) {
    return nullptr;
  } else {
    return term_of(value);
  }
}

/// A range as an algorithm's body sees it.
template <class Iterator>
struct slice_of : sequence {
  using element_type = typename position_traits<Iterator>::element;
  using value_type = std::remove_const_t<element_type>;

  [[nodiscard]] position<Iterator> at(const count& index) const { return {{from(), offset() + index}, zero}; }
  /// The same kind of range over other elements of the same backing.
  [[nodiscard]] slice_of with(const sequence& part) const { return {part, zero}; }

  // The user's functions, traced for these elements.

  template <class F>
  [[nodiscard]] unary predicate(const F& function) const {
    return trace_unary<bool, value_type>(function);
  }
  /// Whether an element equals `value`.
  template <class X, class Same = std::equal_to<>>
  [[nodiscard]] unary equal_to(const X& value, const Same& equality = {}) const {
    const binary same = trace_binary<bool, value_type, value_of_t<X>>(equality);
    return [same, wanted = value_term(value)](const term& element) { return same(element, wanted); };
  }
  template <class Less = decltype(less)>
  [[nodiscard]] binary order(const Less& before = {}) const {
    return trace_binary<bool, value_type>(before);
  }
  template <class Same = std::equal_to<>>
  [[nodiscard]] binary equivalence(const Same& same = {}) const {
    return trace_binary<bool, value_type>(same);
  }
  template <class Op = std::plus<>>
  [[nodiscard]] binary operation(const Op& op = {}) const {
    return trace_binary<value_type, value_type>(op);
  }

  // Lazy ranges over these elements.

  /// `function` of each.
  template <class F>
  [[nodiscard]] auto applied(const F& function) const {
    using result = traced_result_t<F, value_type>;
    return slice_of<iterator<const result>>{
        transformed(*this, type_of<result>(), trace_unary<result, value_type>(function))};
  }
  /// Whether `test` holds for each.
  [[nodiscard]] sequence flags(unary test) const { return transformed(*this, bool_type(), std::move(test)); }
  template <class F = std::identity>
  [[nodiscard]] sequence tested(const F& pred = {}) const {
    return flags(predicate(pred));
  }

  Iterator zero = {};
};

template <class X>
using value_t = typename std::remove_cvref_t<X>::value_type;

/// A lazy range inside an algorithm's body.
template <class T>
using lazy_slice = slice_of<iterator<T>>;

template <position_like First, position_like Last>
auto open_between(const char* subject, const First& first, const Last& last) {
  const auto begin = open_position(first);
  const auto end = open_position(last);
  using result = slice_of<decltype(begin.zero)>;
  static_assert(std::is_same_v<value_t<result>, value_t<slice_of<decltype(end.zero)>>>,
                "first and last must be iterators of one range");
  count last_index = end.index;
  if constexpr (is_own_iterator<decltype(begin.zero)> || !std::contiguous_iterator<decltype(begin.zero)>) {
    if (are_distinct(*begin.from, *end.from)) {
      return result{mismatched(subject, *begin.from, *end.from)};
    }
  } else {
    const auto gap = std::to_address(end.zero) - std::to_address(begin.zero);
    if (gap < 0 && static_cast<std::size_t>(-gap) > end.index.high()) {
      return result{mismatched(subject, *begin.from, *end.from), begin.zero};
    }
    last_index = gap < 0 ? last_index - static_cast<std::size_t>(-gap) : last_index + static_cast<std::size_t>(gap);
  }
  return result{between(subject, begin.from, begin.index, last_index), begin.zero};
}

/// From an iterator to the end of whatever it points into.
template <position_like X>
auto open_from(const char* subject, const X& first) {
  const auto begin = open_position(first);
  return slice_of<decltype(begin.zero)>{between(subject, begin.from, begin.index, begin.from->extent()), begin.zero};
}

template <class R>
concept iterable = requires(R& elements) {
  { std::begin(elements) } -> position_like;
  { std::end(elements) } -> position_like;
};

template <class R>
inline constexpr bool is_slice = false;
template <class Iterator>
inline constexpr bool is_slice<slice_of<Iterator>> = true;

template <class R>
inline constexpr bool is_own_range = false;
template <class T>
inline constexpr bool is_own_range<range<T>> = true;

/// A vector needs none of the checks on its ends.
template <class R>
inline constexpr bool is_own_vector = false;

template <class R>
concept range_like = is_slice<std::remove_cvref_t<R>> || iterable<std::remove_reference_t<R>>;

template <range_like R>
auto open_range(const char* subject, R&& elements) {
  using plain = std::remove_cvref_t<R>;
  if constexpr (is_slice<plain>) {
    return plain(elements);
  } else if constexpr (is_own_range<plain>) {
    return slice_of<decltype(elements.begin())>{inside::state(elements)};
  } else if constexpr (is_own_vector<plain>) {
    return slice_of<decltype(elements.begin())>{sequence(inside::state(elements).array())};
  } else {
    return open_between(subject, std::begin(elements), std::end(elements));
  }
}

template <class R, class Plain = std::remove_cvref_t<R>>
struct slice_type : std::type_identity<decltype(open_range("", std::declval<R>()))> {};

template <class R>
  requires range_like<R>
using slice_t = typename slice_type<R>::type;

template <class T>
range<T> as_range(sequence elements) {
  return inside::make<range<T>>(std::move(elements));
}

}  // namespace volley::detail
