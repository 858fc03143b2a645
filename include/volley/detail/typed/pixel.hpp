#pragma once

#include <array>
#include <cstddef>

#include <volley/core/half.hpp>
#include <volley/core/vector_types.hpp>
#include <volley/detail/typed/slice.hpp>

// Pixels as filters see them: one channel, or a vector or an array of channels.
namespace volley::detail {

template <class Pixel>
struct channels {
  using lane = Pixel;
  template <class Other>
  using of = Other;
};

template <class T, std::size_t N>
struct channels<vec<T, N>> {
  using lane = T;
  template <class Other>
  using of = vec<Other, N>;
};

template <class T, std::size_t N>
struct channels<std::array<T, N>> {
  using lane = T;
  template <class Other>
  using of = std::array<Other, N>;
};

template <class Pixel>
concept numeric_pixel = arithmetic_or_half<typename channels<Pixel>::lane>;

template <class... Slices>
constexpr void check_channels(const Slices&... /*images*/) {
  static_assert((numeric_pixel<value_t<Slices>> && ...),
                "this filter needs pixels that are numbers, vectors such as vl::uchar4, or std::arrays of numbers: use "
                "vl::stencil for others");
}

}  // namespace volley::detail
