// What the benchmark of images must get, by plain loops on the host.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "image_peers.hpp"

namespace perf {

/// An input, whose edges are repeated.
struct host_image {
  [[nodiscard]] double operator()(long y, long x, long channel = 0) const {
    const long pixel = std::clamp(y, 0L, height - 1) * width + std::clamp(x, 0L, width - 1);
    return values[static_cast<std::size_t>(pixel * channels + channel)];
  }

  const pixels& values;
  long height;
  long width;
  long channels = 1;
};

/// One value of an output.
using answer = std::function<double(const host_image& in, long y, long x, long channel)>;

inline answer sum_of_box(std::function<std::pair<long, long>(long y, const host_image&)> rows,
                         std::function<std::pair<long, long>(long x, const host_image&)> columns) {
  return [=](const host_image& in, long y, long x, long) {
    double sum = 0;
    const auto [left, right] = columns(x, in);
    for (auto [row, end] = rows(y, in); row < end; ++row) {
      for (long column = left; column < right; ++column) sum += in(row, column);
    }
    return sum;
  };
}

inline answer blurred(double sigma) {
  return [=](const host_image& in, long y, long x, long channel) {
    // The share of each position along an axis, from `first` on.
    const auto shares = [&](long at, long extent, long& first) {
      const long radius = std::lround(4 * sigma);
      first = std::max(at - radius, 0L);
      std::vector<double> all(static_cast<std::size_t>(std::min(at + radius + 1, extent) - first));
      double sum = 0;
      for (long k = -radius; k <= radius; ++k) {
        const double height = std::exp(-std::pow(static_cast<double>(k) / sigma, 2) / 2);
        all[static_cast<std::size_t>(std::clamp(at + k, 0L, extent - 1) - first)] += height;
        sum += height;
      }
      for (double& each : all) each /= sum;
      return all;
    };
    long row = 0;
    long left = 0;
    double sum = 0;
    const std::vector<double> across = shares(x, in.width, left);
    for (const double down : shares(y, in.height, row)) {
      for (long column = left; const double share : across) sum += down * share * in(row, column++, channel);
      ++row;
    }
    return sum;
  };
}

inline double convolved(const host_image& in, long y, long x, long /*channel*/) {
  double sum = 0;
  for (long tap = 0; const double weight : convolution_weights()) {
    sum += weight * in(y + 2 - tap / 5, x + 2 - tap % 5);
    ++tap;
  }
  return sum;
}

inline answer median_within(long radius) {
  return [=](const host_image& in, long y, long x, long) {
    std::vector<double> box;
    for (long row = y - radius; row <= y + radius; ++row) {
      for (long column = x - radius; column <= x + radius; ++column) box.push_back(in(row, column));
    }
    std::ranges::sort(box);
    return box[box.size() / 2];
  };
}

inline answer least_within(long radius) {
  return [=](const host_image& in, long y, long x, long) {
    double least = in(y, x);
    for (long row = std::max(y - radius, 0L); row <= std::min(y + radius, in.height - 1); ++row) {
      for (long column = std::max(x - radius, 0L); column <= std::min(x + radius, in.width - 1); ++column)
        least = std::min(least, in(row, column));
    }
    return least;
  };
}

inline double interpolated(const std::function<double(long, long)>& in, double y, double x) {
  const auto top = static_cast<long>(std::floor(y));
  const auto left = static_cast<long>(std::floor(x));
  const auto along = [&](long row) { return std::lerp(in(row, left), in(row, left + 1), x - std::floor(x)); };
  return std::lerp(along(top), along(top + 1), y - std::floor(y));
}

/// Of a square.
inline answer resized_to(std::size_t side) {
  return [=](const host_image& in, long y, long x, long) {
    const double scale = static_cast<double>(in.width) / static_cast<double>(side);
    return interpolated(in, (static_cast<double>(y) + 0.5) * scale - 0.5, (static_cast<double>(x) + 0.5) * scale - 0.5);
  };
}

inline double rotated(const host_image& in, long y, long x, long /*channel*/) {
  const auto or_zero = [&](long row, long column) {
    return row >= 0 && row < in.height && column >= 0 && column < in.width ? in(row, column) : 0;
  };
  const auto source = [&](const std::array<double, 3>& factors) {
    return factors[0] * static_cast<double>(x) + factors[1] * static_cast<double>(y) + factors[2];
  };
  const auto [across, down] = rotation(static_cast<std::size_t>(in.width));
  return interpolated(or_zero, source(down), source(across));
}

/// By flooding each region of a square from its first pixel.
inline std::vector<std::int32_t> labelled(const pixels& image, std::size_t side) {
  std::vector<std::int32_t> labels(image.size());
  std::vector<std::size_t> open;
  std::int32_t regions = 0;
  const auto reach = [&](std::size_t at) {
    if (image[at] != 0 && std::exchange(labels[at], regions) == 0) open.push_back(at);
  };
  for (std::size_t first = 0; first < image.size(); ++first) {
    if (image[first] == 0 || labels[first] != 0) continue;
    ++regions;
    for (reach(first); !open.empty();) {
      const std::size_t at = open.back();
      open.pop_back();
      if (at >= side) reach(at - side);
      if (at + side < image.size()) reach(at + side);
      if (at % side != 0) reach(at - 1);
      if (at % side != side - 1) reach(at + 1);
    }
  }
  return labels;
}

}  // namespace perf
