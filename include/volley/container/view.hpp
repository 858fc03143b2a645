#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include <volley/functional/function.hpp>
#include <volley/range/views.hpp>

namespace volley {

/// A window on a vector that a function may capture and index. It keeps the storage alive.
template <class T, std::size_t N = 1>
  requires(N == 1)
class view {
 public:
  using value_type = std::remove_const_t<T>;

  [[nodiscard]] std::size_t size() const { return state_.size().high(); }
  [[nodiscard]] iterator<T> begin() const { return detail::as_range<T>(state_).begin(); }
  [[nodiscard]] iterator<T> end() const { return detail::as_range<T>(state_).end(); }

  /// A traced element. The index is not checked.
  template <detail::liftable Index>
  auto operator()(const Index& index) const {
    const auto load = [elements = state_.scattered()](const auto& at) {
      return detail::typed<value_type>(elements.load(detail::term_as<std::size_t>(at)));
    };
    return detail::lift(load, index);
  }

  template <detail::liftable Index>
  auto operator[](const Index& index) const {
    return (*this)(index);
  }

 private:
  friend struct detail::inside;
  explicit view(detail::sequence elements) : state_(std::move(elements)) {}

  detail::sequence state_;
};

namespace detail {

template <class T>
struct capture_traits<view<T, 1>> {
  static term capture(const view<T, 1>& captured) { return pointer_to(inside::state(captured)); }
};

}  // namespace detail

/// A view of the first `size` elements, or of all.
template <detail::range_like R>
view<typename detail::slice_t<R>::element_type, 1> make_view(R&& elements) {
  return detail::inside::make<view<typename detail::slice_t<R>::element_type, 1>>(
      detail::elements_of(std::forward<R>(elements)));
}

template <detail::range_like R>
view<typename detail::slice_t<R>::element_type, 1> make_view(R&& elements, std::size_t size) {
  const auto all = detail::open_range("make_view", std::forward<R>(elements));
  return make_view(all.with(detail::between("make_view", all.from(), all.offset(), all.offset() + size)));
}

}  // namespace volley
