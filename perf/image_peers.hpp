// What a peer gives the benchmark of images.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "harness.hpp"

namespace perf {

using pixels = std::vector<float>;

/// Times one call on a square image whose side is the trial's size, and gives the result as floats.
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

image_cases opencv_cases();
image_cases npp_cases();

}  // namespace perf
