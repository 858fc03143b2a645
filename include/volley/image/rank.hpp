#pragma once

#include <concepts>
#include <cstddef>

#include <volley/detail/typed/pixel.hpp>
#include <volley/image/border.hpp>

// Filters that pick one of the pixels in a box of `2 * radius + 1` along each of up to three axes, as SciPy's ndimage
// does. Each channel is filtered alone. NaNs count as the largest values, as in a sort.
namespace volley {

namespace detail {

template <auto Filter>
constexpr auto rank_algorithm(const char* name) {
  return algorithm<"in, to, value, [other]">(
      name, [](call& self, auto& in, auto& out, std::integral auto radius, const border& edges = {}) {
        check_channels(in, out);
        Filter(self, in, out, static_cast<std::size_t>(radius), inside::state(edges));
      });
}

}  // namespace detail

/// `median_filter(in, out, radius[, border])`: the middle one, which removes specks and keeps edges.
/// Waits: no. Scratch: none, unless they overlap.
inline constexpr auto median_filter = detail::rank_algorithm<detail::median_filter>("median_filter");

/// `minimum_filter(in, out, radius[, border])`: the least, which is an erosion.
/// Waits: no. Scratch: copies of the image, up to one for each axis but the first.
inline constexpr auto minimum_filter = detail::rank_algorithm<detail::minimum_filter>("minimum_filter");

/// `maximum_filter(in, out, radius[, border])`: the greatest, which is a dilation.
/// Waits: no. Scratch: copies of the image, up to one for each axis but the first.
inline constexpr auto maximum_filter = detail::rank_algorithm<detail::maximum_filter>("maximum_filter");

}  // namespace volley
