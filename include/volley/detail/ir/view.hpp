#pragma once

#include <concepts>
#include <cstddef>
#include <iterator>
#include <span>
#include <vector>

#include <volley/detail/core/call.hpp>

// The untyped half of views. A view is a sequence whose backing knows its extents and strides; any other sequence
// counts as a view with one axis. A bad argument gives an empty sequence whose users fail.
namespace volley::detail {

inline constexpr std::size_t max_rank = 8;

using number_list = std::span<const std::size_t>;

/// Axes in braces, or in any range of integers.
struct axis_list {
  template <std::integral... Axis>
  axis_list(Axis... listed) : axes{static_cast<std::size_t>(listed)...} {}
  template <class R>
    requires std::integral<std::iter_value_t<decltype(std::begin(std::declval<const R&>()))>>
  axis_list(const R& listed) : axes(std::begin(listed), std::end(listed)) {}

  std::vector<std::size_t> axes;
};

/// The first elements, in rows. With no extents, all of them along one axis.
sequence shaped(const sequence& elements, number_list extents);
sequence sliced(const sequence& view, std::size_t axis, std::size_t index);
/// At a position that only the device knows. Unless `always_checked`, only `VOLLEY_CHECK` checks it.
sequence sliced(const sequence& view, std::size_t axis, const term& index, bool always_checked);
sequence narrowed(const sequence& view, std::size_t axis, std::size_t first, std::size_t extent);
sequence permuted(const sequence& view, number_list order);
sequence transposed(const sequence& view);
sequence broadcast(const sequence& view, std::size_t axis, std::size_t extent);

/// Both are 0 for an axis that the view lacks.
std::size_t extent_of(const sequence& view, std::size_t axis);
std::size_t stride_of(const sequence& view, std::size_t axis);
error failure_of(const sequence& view);
term load_at(const sequence& view, std::span<const term> indices);

/// Fails the call if both have the same number of axes, more than one, and other extents.
void match_shapes(call& self, const sequence& in, const sequence& other);

}  // namespace volley::detail
