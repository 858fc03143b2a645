#pragma once

#include <concepts>

#include <volley/detail/primitive/images.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `label(in, out)`: numbers the regions of pixels that are not zero and share a face, from 1 and in the order of their
/// first pixels, as SciPy's `ndimage.label`. Other pixels get 0. Gives the number of regions, as a `std::size_t`, and
/// fails with `errc::out_of_range` if the type of `out` cannot hold that.
/// Waits: no. Scratch: less than 4 bytes for each pixel.
inline constexpr auto label = detail::algorithm<"in, to">("label", [](auto& call, auto& in, auto& out) {
  static_assert(std::integral<detail::value_t<decltype(out)>>,
                "labels are integers: give the output pixels such as int");
  return detail::label(call, in, out);
});

}  // namespace volley
