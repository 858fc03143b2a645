#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include <volley/container/view.hpp>
#include <volley/detail/typed/pixel.hpp>
#include <volley/image/border.hpp>
#include <volley/image/resize.hpp>

namespace volley {

namespace detail {

/// Channels that are integers or halves become `float`.
template <class Pixel>
using sampled_t = std::conditional_t<numeric_pixel<Pixel> && !std::is_floating_point_v<typename channels<Pixel>::lane>,
                                     typename channels<Pixel>::template of<float>, Pixel>;

}  // namespace detail

/// In a function: the view at a position that may have fractions and lie outside, in C order. Whole numbers are the
/// centres of pixels. The view is extended by its border first, and then read as by SciPy's `ndimage.map_coordinates`
/// of order 0 or 1. Integer channels come as `float`.
template <class T, std::size_t N, detail::liftable... Position>
auto sample(const view<T, N>& image, filter kind, const border& edges, const Position&... position) {
  static_assert(sizeof...(Position) == N, "give sample one position for each axis of the view");
  using result = detail::sampled_t<std::remove_const_t<T>>;
  const auto load = [image, kind, edges]<class... X>(const expr<X>&... at) {
    static_assert((std::is_arithmetic_v<X> && ...), "a position is one number for each axis");
    return detail::typed<result>(detail::sample_at(detail::inside::state(image), detail::type_of<result>(),
                                                   kind == filter::linear, detail::inside::state(edges),
                                                   std::array{detail::term_of(at)...}));
  };
  return detail::lift(load, position...);
}

}  // namespace volley
