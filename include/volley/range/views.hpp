#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

#include <volley/detail/typed/algorithm.hpp>

namespace volley {

namespace detail {

template <class R>
using range_value_t = value_t<slice_t<R>>;

template <class R>
inline constexpr bool is_writable = !std::is_const_v<typename slice_t<R>::element_type>;

template <range_like R>
sequence elements_of(R&& elements) {
  return open_range("range", std::forward<R>(elements));
}

/// A range of the elements of `R`, which is writable if that is.
template <class R>
using range_over = range<typename slice_t<R>::element_type>;

/// What `subrange` takes as `first` or `last`.
template <class X>
concept end_like = position_like<X> || std::is_array_v<X>;

/// An adaptor that awaits its range.
template <class Adapt>
struct stage {
  Adapt adapt;

  template <range_like R>
  auto operator()(R&& elements) const {
    return adapt(std::forward<R>(elements));
  }
  template <range_like R>
  friend auto operator|(R&& elements, const stage& next) {
    return next.adapt(std::forward<R>(elements));
  }
  template <class Next>
  auto operator|(const stage<Next>& next) const {
    const auto both = [first = *this, next]<class R>(R&& elements) { return next(first(std::forward<R>(elements))); };
    return stage<decltype(both)>{both};
  }
};

template <class Adapt>
constexpr stage<Adapt> make_stage(Adapt adapt) {
  return {std::move(adapt)};
}

template <class R>
concept unfiltered = range_like<R> && !is_filtered<std::remove_cvref_t<R>>;

/// The element of `vl::discard`.
struct ignored {
  bool nothing;
};

template <>
struct layout<ignored> {
  static type describe() { return ignored_type(); }
};

struct discarding_range {
  [[nodiscard]] static iterator<ignored> begin() { return as_range<ignored>(discarding()).begin(); }
  [[nodiscard]] static iterator<ignored> end() { return as_range<ignored>(discarding()).end(); }
};

}  // namespace detail

/// An output with no end that takes elements of any type and keeps none.
inline constexpr detail::discarding_range discard{};

/// The range between two iterators, either of which may be a future.
template <detail::position_like First, detail::position_like Last>
range<typename detail::position_traits<First>::element> subrange(const First& first, const Last& last) {
  return detail::as_range<typename detail::position_traits<First>::element>(
      detail::open_between("subrange", first, last));
}

template <element T, std::size_t N>
range<T> subrange(T (&first)[N], const std::type_identity_t<T>* last) {
  return subrange(detail::array_position<T>{first, N}, last);
}

/// A contiguous host range whose memory the caller keeps valid, and leaves alone, until the calls that use it have
/// ended. Those calls do not wait.
template <detail::iterable R>
  requires std::contiguous_iterator<decltype(std::begin(std::declval<R&>()))>
range<typename detail::slice_t<R&>::element_type> borrow(R& host) {
  using element_type = typename detail::slice_t<R&>::element_type;
  return detail::as_range<element_type>(
      detail::borrowed_sequence(detail::type_of<element_type>(), std::data(host), std::size(host)));
}

template <class T, std::size_t Extent>
range<T> borrow(std::span<T, Extent>&& host) {  // NOLINT(*-rvalue-reference-param-not-moved)
  return borrow(host);
}

/// Lazy ranges. They hold no elements, and fuse into the kernel that uses them.
namespace views {

/// The integers in `[first, last)`. `last` may be a `future<std::size_t>`.
template <std::integral First, std::integral Last>
range<const std::common_type_t<First, Last>> iota(First first, Last last) {
  using value = std::common_type_t<First, Last>;
  const auto start = static_cast<value>(first);
  const auto stop = static_cast<value>(last);
  const std::size_t size = start < stop ? static_cast<std::size_t>(stop) - static_cast<std::size_t>(start) : 0;
  return detail::as_range<const value>(detail::counting(detail::term_of(start), size));
}

inline range<const std::size_t> iota(std::size_t first, const future<std::size_t>& last) {
  return detail::as_range<const std::size_t>(detail::counting(detail::term_of(first), detail::count_of(last) - first));
}

/// `size` copies of `value`. Either may be a future.
template <detail::operand X, detail::operand Size>
range<const detail::value_of_t<X>> constant(const X& value, const Size& size) {
  return detail::as_range<const detail::value_of_t<X>>(
      detail::repeated(detail::term_of(value), detail::count_of(size)));
}

/// `function` of each element.
template <detail::unfiltered R, class F>
range<const detail::traced_result_t<F, detail::range_value_t<R>>> transform(R&& elements, F function) {
  using input = detail::range_value_t<R>;
  using output = detail::traced_result_t<F, input>;
  return detail::as_range<const output>(detail::transformed(detail::elements_of(std::forward<R>(elements)),
                                                            detail::type_of<output>(),
                                                            detail::trace_unary<output, input>(std::move(function))));
}

template <class T, class F>
filtered<const detail::traced_result_t<F, std::remove_const_t<T>>> transform(const filtered<T>& elements, F function) {
  using output = detail::traced_result_t<F, std::remove_const_t<T>>;
  return detail::inside::make<filtered<const output>>(detail::open_filtered(elements).applied(function));
}

/// The elements for which `pred` holds. Writable, in `for_each`, if `elements` is.
template <detail::unfiltered R, class F>
filtered<typename detail::slice_t<R>::element_type> filter(R&& elements, F pred) {
  const auto all = detail::open_range("filter", std::forward<R>(elements));
  return detail::inside::make<filtered<typename detail::slice_t<R>::element_type>>(
      detail::sifted(all, all.predicate(pred)));
}

template <class T, class F>
filtered<T> filter(const filtered<T>& elements, F pred) {
  const auto kept = detail::open_filtered(elements);
  return detail::inside::make<filtered<T>>(detail::sifted(kept, kept.predicate(pred)));
}

/// Tuples of the ranges' elements, as many as the shortest has. Writable if all are; `for_each` may change
/// the members of those that are.
template <detail::range_like... R>
  requires(sizeof...(R) > 0)
auto zip(R&&... ranges)
    -> range<std::conditional_t<(detail::is_writable<R> && ...), std::tuple<detail::range_value_t<R>...>,
                                const std::tuple<detail::range_value_t<R>...>>> {
  using tuple = std::tuple<detail::range_value_t<R>...>;
  const auto guarded = [](const detail::sequence& part, bool is_writable) {
    return is_writable ? part : detail::read_only(part);
  };
  const std::array parts{guarded(detail::elements_of(std::forward<R>(ranges)), detail::is_writable<R>)...};
  return detail::as_range<std::conditional_t<(detail::is_writable<R> && ...), tuple, const tuple>>(
      detail::zipped(detail::type_of<tuple>(), parts));
}

/// `elements[i]` for each `i` of `indices`. Writable if `elements` is; where an index repeats, any one write wins. An
/// index outside `elements` fails the call with `errc::out_of_range`.
template <detail::range_like R, detail::range_like Indices>
detail::range_over<R> gather(R&& elements, Indices&& indices) {
  static_assert(std::is_integral_v<detail::range_value_t<Indices>>, "the indices must be integers");
  return detail::inside::make<detail::range_over<R>>(detail::gathered(
      detail::elements_of(std::forward<R>(elements)), detail::elements_of(std::forward<Indices>(indices))));
}

/// Every `step`th element, from the first on. Writable if `elements` is. `step` must be positive.
template <detail::range_like R, std::integral Step>
detail::range_over<R> stride(R&& elements, Step step) {
  return detail::inside::make<detail::range_over<R>>(
      detail::strided(detail::elements_of(std::forward<R>(elements)), detail::count_of(step).high()));
}

/// `reverse(elements)` or `elements | reverse`: from the last to the first. Writable if `elements` is.
inline constexpr auto reverse = detail::make_stage([]<class R>(R&& elements) {
  if constexpr (detail::unfiltered<R>) {
    return detail::inside::make<detail::range_over<R>>(
        detail::reversed(detail::elements_of(std::forward<R>(elements))));
  } else {
    return detail::inside::make<std::remove_cvref_t<R>>(detail::reversed(detail::open_filtered(elements)));
  }
});

/// For `elements | transform(function)`.
template <class F>
auto transform(F function) {
  return detail::make_stage(
      [=]<class R>(R&& elements) { return views::transform(std::forward<R>(elements), function); });
}

/// For `elements | filter(pred)`.
template <class F>
auto filter(F pred) {
  return detail::make_stage([=]<class R>(R&& elements) { return views::filter(std::forward<R>(elements), pred); });
}

/// For `elements | stride(step)`.
template <std::integral Step>
auto stride(Step step) {
  return detail::make_stage([=]<class R>(R&& elements) { return views::stride(std::forward<R>(elements), step); });
}

}  // namespace views
}  // namespace volley
