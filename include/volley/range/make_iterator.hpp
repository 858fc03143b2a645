#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <type_traits>
#include <utility>

#include <volley/range/views.hpp>

// Boost.Compute's spellings of the lazy ranges. A `first` and a `last` are made by separate calls, so each of these is
// a position in a range that both calls would build alike.
namespace volley {

namespace detail {

template <class It>
using element_at = typename position_traits<It>::element;

template <position_like It>
cursor cursor_of(const It& at) {
  static_assert(is_own_iterator<decltype(open_position(at).zero)>,
                "a host iterator does not know its range: apply the vl::views function to the host range instead");
  return open_position(at);
}

template <class T>
iterator<T> iterator_in(const sequence& whole, const count& index) {
  return inside::make<iterator<T>>(cursor{whole.from(), (whole.offset() + index).depending_on(whole.size())});
}

/// Position `index` of an adaptor, whose position `i` stands for `first + i * step` of `base`.
template <class T>
iterator<T> adapting(sequence adaptor, const count& index, const cursor& base, std::size_t step = 1) {
  const auto base_at = [base, step](const count& at) {
    return cursor{base.from, base.index + (step == 1 ? at : at * step)};
  };
  return iterator_in<T>(with_base(std::move(adaptor), base_at), index);
}

/// All that follows a position.
inline sequence rest_from(const char* subject, const cursor& at) {
  return between(subject, at.from, at.index, at.from->extent());
}

}  // namespace detail

/// `value`, `value + 1`, and so on.
template <std::integral T>
iterator<const T> make_counting_iterator(T value) {
  // The position is the value, shifted so that negative ones have a place too.
  constexpr std::uint64_t positions = (detail::unbounded + 1) / 2;
  const auto wide = static_cast<std::uint64_t>(+value);
  const std::uint64_t index = (wide + positions / 2) % positions;
  return detail::iterator_in<const T>(
      detail::counting(detail::term_of(static_cast<T>(wide - index)), detail::unbounded), index);
}

/// `value` at every position. It may be a future.
template <detail::operand X>
iterator<const detail::value_of_t<X>> make_constant_iterator(const X& value, std::size_t index = 0) {
  return detail::iterator_in<const detail::value_of_t<X>>(detail::repeated(detail::term_of(value), detail::unbounded),
                                                          index);
}

/// `function()` at every position.
template <class F>
iterator<const detail::traced_result_t<F>> make_function_input_iterator(F function, std::size_t index = 0) {
  static_assert(detail::symbolic<std::remove_cvref_t<std::invoke_result_t<F&>>>,
                "the function would run only once, on the host: use VOLLEY_FUNCTION or make_constant_iterator");
  return make_constant_iterator(detail::invoke(function), index);
}

inline iterator<detail::ignored> make_discard_iterator(std::size_t index = 0) {
  return detail::iterator_in<detail::ignored>(detail::discarding(), index);
}

template <detail::position_like It, class F>
auto make_transform_iterator(const It& at, F function)
    -> iterator<const detail::traced_result_t<F, std::remove_const_t<detail::element_at<It>>>> {
  const detail::cursor base = detail::cursor_of(at);
  using input = std::remove_const_t<detail::element_at<It>>;
  using output = detail::traced_result_t<F, input>;
  return detail::adapting<const output>(detail::transformed(detail::sequence(base.from), detail::type_of<output>(),
                                                            detail::trace_unary<output, input>(std::move(function))),
                                        base.index, {base.from, 0});
}

/// Writable if all are.
template <detail::position_like... It>
  requires(sizeof...(It) > 0)
auto make_zip_iterator(const It&... at)
    -> decltype(views::zip(std::declval<range<detail::element_at<It>>>()...).begin()) {
  detail::count index = detail::unbounded;
  ((index = smaller(index, detail::cursor_of(at).index)), ...);
  const auto aligned = [&](const detail::cursor& part) {
    return detail::rest_from("make_zip_iterator", {part.from, part.index - index});
  };
  const auto all = views::zip(detail::as_range<detail::element_at<It>>(aligned(detail::cursor_of(at)))...);
  return detail::iterator_in<detail::element_at<decltype(all.begin())>>(detail::inside::state(all), index);
}

template <detail::position_like... It>
auto make_zip_iterator(const std::tuple<It...>& at) -> decltype(make_zip_iterator(std::declval<It>()...)) {
  return std::apply([](const It&... each) { return make_zip_iterator(each...); }, at);
}

/// `elements[i]` for each `i` from `indices` on. See `views::gather`.
template <detail::position_like It, detail::position_like Indices>
  requires std::integral<std::remove_const_t<detail::element_at<Indices>>>
iterator<detail::element_at<It>> make_permutation_iterator(const It& elements, const Indices& indices) {
  const detail::cursor at = detail::cursor_of(indices);
  const detail::sequence from = detail::rest_from("make_permutation_iterator", detail::cursor_of(elements));
  return detail::adapting<detail::element_at<It>>(detail::gathered(from, detail::sequence(at.from)), at.index,
                                                  {at.from, 0});
}

/// Every `step`th element from `at` on.
template <detail::position_like It, std::integral Step>
iterator<detail::element_at<It>> make_strided_iterator(const It& at, Step step) {
  const detail::cursor base = detail::cursor_of(at);
  const std::size_t gap = detail::count_of(step).high();
  const detail::count index = base.index / std::max<std::size_t>(gap, 1);
  const detail::cursor first{base.from, base.index - index * gap};
  return detail::adapting<detail::element_at<It>>(
      detail::strided(detail::rest_from("make_strided_iterator", first), gap), index, first, gap);
}

/// The end of every `step`th element of `[first, last)`.
template <detail::position_like It, detail::position_like Last, std::integral Step>
iterator<detail::element_at<It>> make_strided_iterator_end(const It& first, const Last& last, Step step) {
  const detail::cursor start = detail::cursor_of(make_strided_iterator(first, step));
  const detail::count size = detail::elements_of(views::stride(subrange(first, last), step)).size();
  return detail::inside::make<iterator<detail::element_at<It>>>(detail::cursor{start.from, start.index + size});
}

/// The elements before `at`, backwards.
template <detail::position_like It>
iterator<detail::element_at<It>> make_reverse_iterator(const It& at) {
  const detail::cursor base = detail::cursor_of(at);
  const detail::sequence after = detail::rest_from("make_reverse_iterator", base);
  const auto base_at = [from = base.from, end = base.from->extent()](const detail::count& index) {
    return detail::cursor{from, end - index};
  };
  return detail::iterator_in<detail::element_at<It>>(
      detail::with_base(detail::reversed(detail::sequence(base.from)), base_at), after.size());
}

}  // namespace volley
