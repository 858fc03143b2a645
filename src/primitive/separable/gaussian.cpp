#include "primitive/separable/gaussian.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace volley::detail {
namespace {

/// The sum of a Gaussian's heights at the distances from `first` to at most `last`, `step` apart.
double sum_of_heights(double sigma, std::size_t first, std::size_t last, std::size_t step) {
  constexpr std::size_t most_added = 32;
  const auto deviations = [&](std::size_t distance) { return static_cast<double>(distance) / sigma; };
  const auto height = [](double at) { return std::exp(-at * at / 2); };
  double sum = 0;
  if (first > last || (last - first) / step < most_added) {
    for (std::size_t distance = first; distance <= last; distance += step) sum += height(deviations(distance));
    return sum;
  }
  // Euler and Maclaurin's formula, which is right to 11 digits with so many terms, takes no longer for a wider blur.
  const double gap = deviations(step);
  const auto up_to = [&](double at) {
    const double square = at * at;
    const double slopes = gap / 12 - std::pow(gap, 3) / 720 * (square - 3) +
                          std::pow(gap, 5) / 30240 * (square * square - 10 * square + 15);
    return std::sqrt(std::numbers::pi / 2) * std::erf(at / std::numbers::sqrt2) / gap - at * height(at) * slopes;
  };
  const double from = deviations(first);
  const double to = deviations(last - (last - first) % step);
  return up_to(to) - up_to(from) + (height(from) + height(to)) / 2;
}

}  // namespace

std::size_t useful_radius(border_mode rule, std::size_t extent) {
  if (rule == border_mode::constant) return extent;
  if (extent <= 1) return 0;
  return rule == border_mode::wrap ? extent / 2 : rule == border_mode::reflect ? extent : extent - 1;
}

std::vector<double> gaussian_weights(double sigma, border_mode rule, std::size_t extent) {
  const auto reach = static_cast<std::size_t>(std::lround(gaussian_reach * sigma));
  const std::size_t radius = std::min(reach, useful_radius(rule, extent));
  if (radius == 0) return {1};
  const bool repeats = rule == border_mode::wrap || rule == border_mode::reflect;
  const std::size_t period = rule == border_mode::wrap ? extent : 2 * extent;
  std::vector<double> weights(2 * radius + 1);
  for (std::size_t distance = 0; distance <= radius; ++distance) {
    double weight =
        sum_of_heights(sigma, distance, repeats || distance == radius ? reach : distance, repeats ? period : 1);
    // Half a period away on either side lies the same pixel, and each side keeps its own weights.
    if (repeats && 2 * distance != period) weight += sum_of_heights(sigma, period - distance, reach, period);
    weights[radius - distance] = weights[radius + distance] = weight;
  }
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= sum;
  return weights;
}

}  // namespace volley::detail
