#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

#include <volley/detail/ir/view.hpp>
#include <volley/functional/function.hpp>
#include <volley/range/views.hpp>

namespace volley {

/// A strided window with `N` axes, numbered as in C; read-only if `T` is const. It is a range in row-major order, a
/// function may capture and index it, and it keeps device storage alive. Making one view of another copies nothing; a
/// bad argument gives an empty view with `error()` set.
template <class T, std::size_t N = 1>
  requires(N >= 1 && N <= detail::max_rank)
class view {
 public:
  using value_type = std::remove_const_t<T>;
  static constexpr std::size_t rank = N;

  template <class Mutable>
    requires(std::is_same_v<const Mutable, T> && !std::is_const_v<Mutable>)
  view(const view<Mutable, N>& other) : state_(detail::inside::state(other)) {}
  // Moving copies, so that no view is ever empty.
  view(const view&) = default;
  view& operator=(const view&) = default;
  ~view() = default;

  [[nodiscard]] std::size_t extent(std::size_t axis) const { return detail::extent_of(state_, axis); }
  /// In elements.
  [[nodiscard]] std::size_t stride(std::size_t axis) const { return detail::stride_of(state_, axis); }
  [[nodiscard]] std::size_t size() const { return state_.size().high(); }
  /// As a range's.
  [[nodiscard]] std::size_t size_bound() const { return size(); }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] volley::error error() const { return detail::failure_of(state_); }
  [[nodiscard]] iterator<T> begin() const { return detail::as_range<T>(state_).begin(); }
  [[nodiscard]] iterator<T> end() const { return detail::as_range<T>(state_).end(); }

  /// Fixes `axis` at `index`, which may be a traced value or a future.
  template <detail::operand Index, std::size_t M = N - 1>
    requires(M + 1 == N && M >= 1)
  [[nodiscard]] view<T, M> slice(std::size_t axis, const Index& index) const {
    static_assert(std::integral<detail::value_of_t<Index>>, "a position must be an integer: use vl::cast<int>");
    if constexpr (std::integral<Index>) {
      return as<M>(detail::sliced(state_, axis, static_cast<std::size_t>(index)));
    } else {
      return as<M>(detail::sliced(state_, axis, detail::term_of(index), detail::is_future<Index>));
    }
  }

  /// `length` positions of `axis`, from `first` on.
  [[nodiscard]] view sub(std::size_t axis, std::size_t first, std::size_t length) const {
    return as<N>(detail::narrowed(state_, axis, first, length));
  }

  /// Axis `i` of the result is axis `order[i]` of this view.
  [[nodiscard]] view permute(const detail::axis_list& order) const {
    return as<N>(detail::permuted(state_, order.axes));
  }

  /// The axes in reverse order.
  [[nodiscard]] view transposed() const { return as<N>(detail::transposed(state_)); }

  /// Repeats the view `length` times along a new axis, which gets the number `axis`. The result is no output.
  template <std::size_t M = N + 1>
    requires(M == N + 1)
  [[nodiscard]] view<T, M> broadcast(std::size_t axis, std::size_t length) const {
    return as<M>(detail::broadcast(state_, axis, length));
  }

  /// A traced element, which a function of `for_each` may assign to. The indices are only checked under
  /// `VOLLEY_CHECK=1`.
  template <detail::liftable... Index>
  auto operator()(const Index&... indices) const {
    static_assert(sizeof...(Index) == N, "give a view one index for each axis; slice(axis, i) fixes a single one");
    const auto load = [elements = state_](const auto&... at) {
      return detail::inside::make<expr<value_type>>(detail::load_at(elements, std::array{detail::term_of(at)...}),
                                                    !std::is_const_v<T>);
    };
    return detail::lift(load, indices...);
  }

  template <detail::liftable Index>
  auto operator[](const Index& index) const {
    return (*this)(index);
  }

 private:
  friend struct detail::inside;
  explicit view(detail::sequence elements) : state_(std::move(elements)) {}

  template <std::size_t M>
  static view<T, M> as(detail::sequence elements) {
    return detail::inside::make<view<T, M>>(std::move(elements));
  }

  detail::sequence state_;
};

namespace detail {

template <class T, std::size_t N>
struct capture_traits<view<T, N>> {
  static term capture(const view<T, N>& captured) { return pointer_to(inside::state(captured), !std::is_const_v<T>); }
};

template <class A>
concept nested_array = std::rank_v<A> >= 2 && element<std::remove_all_extents_t<A>>;

template <class A>
constexpr std::array<std::size_t, std::rank_v<A>> array_extents() {
  return []<std::size_t... Axis>(std::index_sequence<Axis...>) {
    return std::array{std::extent_v<A, Axis>...};
  }(std::make_index_sequence<std::rank_v<A>>{});
}

/// A C array of any rank, as a view.
template <class A>
sequence array_elements(const A& array) {
  using item = std::remove_all_extents_t<A>;
  return shaped(host_sequence(type_of<item>(), &array, sizeof(A) / sizeof(item)), array_extents<A>());
}

}  // namespace detail

/// A view with these extents, or with none, one axis over all of the range. It may leave out the end of a range, except
/// that two or more extents must cover a host range exactly.
template <detail::range_like R, std::integral... Extent>
  requires(!detail::nested_array<std::remove_reference_t<R>>)
view<typename detail::slice_t<R>::element_type, sizeof...(Extent) + (sizeof...(Extent) == 0)> make_view(
    R&& elements, Extent... extents) {
  using made = view<typename detail::slice_t<R>::element_type, sizeof...(Extent) + (sizeof...(Extent) == 0)>;
  const std::array<std::size_t, sizeof...(Extent)> listed{static_cast<std::size_t>(extents)...};
  return detail::inside::make<made>(detail::shaped(detail::open_range("make_view", std::forward<R>(elements)), listed));
}

/// A view of a C array such as `int a[2][4]`, with its extents.
template <detail::nested_array A>
view<std::remove_all_extents_t<A>, std::rank_v<A>> make_view(A& array) {
  return detail::inside::make<view<std::remove_all_extents_t<A>, std::rank_v<A>>>(detail::array_elements(array));
}

}  // namespace volley
