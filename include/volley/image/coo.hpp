#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <utility>

#include <volley/container/image.hpp>
#include <volley/detail/primitive/images.hpp>

namespace volley {

/// A sparse tensor as a list of coordinates: entry `i`, below `count`, has `values[i]` at `indices[axis][i]`.
template <class T, std::size_t N>
struct coo {
  std::array<std::size_t, N> extents;
  future<std::size_t> count;
  vector<T> values;
  std::array<vector<std::size_t>, N> indices;

  /// Why it could not be made, if that is known yet. Never waits.
  [[nodiscard]] volley::error error() const { return count.ready() ? count.wait().error() : values.error(); }

  /// The same tensor with axis `order[i]` as axis `i`, and its entries in the new row-major order.
  /// Waits: no. Scratch: that of sorting the entries by a 64-bit key.
  [[nodiscard]] coo permute(const detail::axis_list& order) const;
};

namespace detail {

/// Holds what a `sparse_parts` refers to.
template <std::size_t N>
struct opened_coo {
  template <class T>
  explicit opened_coo(const coo<T, N>& tensor) : extents(tensor.extents), values(elements_of(tensor.values)) {
    for (std::size_t axis = 0; axis < N; ++axis) indices[axis] = elements_of(tensor.indices[axis]);
  }
  operator sparse_parts() const { return {extents, values, indices}; }

  std::array<std::size_t, N> extents;
  sequence values;
  std::array<sequence, N> indices;
};

/// A tensor with room for `capacity` entries, which `write(call, parts)` fills and counts.
template <class T, std::size_t N, class Write>
coo<T, N> make_coo(const char* name, const std::array<std::size_t, N>& extents, std::size_t capacity,
                   const queue_ptr& queue, Write write) {
  optional_queue home;
  home.state = queue;
  auto made = [&]<std::size_t... Axis>(std::index_sequence<Axis...>) {
    return coo<T, N>{extents,
                     {},
                     vector<T>(capacity, uninitialized, home),
                     {(static_cast<void>(Axis), vector<std::size_t>(capacity, uninitialized, home))...}};
  }(std::make_index_sequence<N>{});
  made.count = perform(name, queue, [&](call& self) { return write(self, opened_coo<N>(made)); });
  return made;
}

template <class T, std::size_t N>
view<T, N> as_view(const view<T, N>& window) {
  return window;
}

template <class T, std::size_t N>
view<const T, N> as_view(const image<T, N>& pixels) {
  return pixels.view();
}

template <class X>
using view_t = decltype(as_view(std::declval<const X&>()));

template <class X>
using coo_t = coo<typename view_t<X>::value_type, view_t<X>::rank>;

}  // namespace detail

/// The elements of a view or an image that are not zero, in its row-major order. If there are more than `capacity`,
/// `count` fails with `errc::out_of_range`.
/// Waits: no. Scratch: as `copy_if`.
template <class Dense, std::integral Capacity>
detail::coo_t<Dense> to_coo(const Dense& dense, Capacity capacity, const detail::optional_queue& queue = {}) {
  using window = detail::view_t<Dense>;
  const detail::sequence in = detail::inside::state(detail::as_view(dense));
  std::array<std::size_t, window::rank> extents{};
  for (std::size_t axis = 0; axis < window::rank; ++axis) extents[axis] = detail::extent_of(in, axis);
  return detail::make_coo<typename window::value_type>(
      "to_coo", extents, detail::count_of(capacity).high(), queue.state ? queue.state : in.origin().queue,
      [&](detail::call& self, const detail::sparse_parts& out) { return detail::to_coo(self, in, out); });
}

/// With room for all elements.
template <class Dense>
detail::coo_t<Dense> to_coo(const Dense& dense, const detail::optional_queue& queue = {}) {
  return to_coo(dense, dense.size(), queue);
}

/// `from_coo(tensor, out)`: zeros, and the entries. Of entries with the same coordinates, one wins. Coordinates outside
/// the extents are `errc::out_of_range`.
/// Waits: no. Scratch: none.
inline constexpr auto from_coo = detail::algorithm<"other, to">(
    "from_coo", []<class T, std::size_t N>(auto& call, const coo<T, N>& tensor, auto& out) {
      detail::from_coo(call, detail::opened_coo<N>(tensor), detail::count_of(tensor.count), out);
    });

template <class T, std::size_t N>
coo<T, N> permute(const coo<T, N>& tensor, const detail::axis_list& order) {
  return tensor.permute(order);
}

template <class T, std::size_t N>
coo<T, N> coo<T, N>::permute(const detail::axis_list& order) const {
  std::array<std::size_t, N> reordered{};
  for (std::size_t axis = 0; axis < N && axis < order.axes.size(); ++axis)
    reordered[axis] = order.axes[axis] < N ? extents[order.axes[axis]] : 0;
  return detail::make_coo<T>("permute", reordered, values.size(), detail::inside::state(values.queue()),
                             [&](detail::call& self, const detail::sparse_parts& out) {
                               return detail::permute_coo(self, detail::opened_coo<N>(*this), detail::count_of(count),
                                                          order.axes, out);
                             });
}

}  // namespace volley
