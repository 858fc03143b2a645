// What a peer gives the benchmark of images.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "harness.hpp"

namespace perf {

using pixels = std::vector<float>;

/// Times one call on a square image whose side is the trial's size, and gives the result as floats. Borders repeat the
/// edge, but for a rotation's, which is zero.
using image_case = std::function<pixels(trial&, const pixels&)>;
using image_cases = std::map<std::string, image_case>;

inline constexpr double blur_sigma = 2;
inline constexpr int blur_taps = 17;

/// 5 x 5, and not symmetric.
inline pixels convolution_weights() {
  pixels weights;
  for (int tap = 0; tap < 25; ++tap) weights.push_back(static_cast<float>(tap % 7 + 1) / 100);
  return weights;
}

/// Resizing goes between this and the trial's side.
inline std::size_t smaller_side(std::size_t side) { return side * 5 / 8; }

/// By 30 degrees about the centre. The source's x, and then its y, is `[0] * x + [1] * y + [2]`.
inline std::array<std::array<double, 3>, 2> rotation(std::size_t side) {
  const double cosine = std::sqrt(0.75);
  const double centre = static_cast<double>(side - 1) / 2;
  return {{{cosine, -0.5, centre * (1.5 - cosine)}, {0.5, cosine, centre * (0.5 - cosine)}}};
}

image_cases opencv_cases();
image_cases npp_cases();

}  // namespace perf
