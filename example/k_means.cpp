// Lloyd's k-means on points of the plane, as a recorded chain that the device repeats. A host loop checks the result.
#include <cmath>
#include <cstddef>
#include <functional>
#include <iostream>
#include <random>
#include <tuple>
#include <vector>
#include <volley/volley.hpp>

namespace vl = volley;

namespace {

constexpr int k = 6;
using point = vl::float2;
/// Each point's cluster, and each cluster's centre.
using clustering = std::tuple<std::vector<int>, std::vector<point>>;

/// Starts from the first `k` points, and goes on until no point changes its cluster.
vl::result<clustering> k_means(const std::vector<point>& input, int most_iterations) {
  const vl::vector<point> points(input);
  vl::vector<point> centres(points.begin(), points.begin() + k);
  vl::vector<point> grouped(points.size());
  vl::vector<int> labels(points.size(), -1);
  vl::vector<int> keys(points.size());
  vl::vector<int> clusters(k);
  vl::vector<vl::float4> sums(k);

  // The loop runs on the host, so the kernel has it unrolled.
  const auto nearest = [centre = centres.view()](auto p) {
    const auto squared_distance = [&](int i) { return vl::dot(p - centre[i], p - centre[i]); };
    vl::expr<int> best = 0;
    auto least = squared_distance(0);
    for (int i = 1; i < k; ++i) {
      const auto distance = squared_distance(i);
      best = vl::if_else(distance < least, i, best);
      least = vl::min(least, distance);
    }
    return best;
  };
  const auto counted = [](auto p) { return vl::make<vl::float4>(vl::get<0>(p), vl::get<1>(p), 1.0F, 0.0F); };
  const auto mean = [](auto sum) { return vl::make<point>(vl::get<0>(sum), vl::get<1>(sum)) / vl::get<2>(sum); };

  const auto iteration = vl::record<bool>([&](const vl::future<bool>& /*was_settled*/) {
    vl::transform(points, keys, nearest);
    auto settled = vl::equal(keys, labels);
    vl::copy(keys, labels);

    // Only the device knows how many clusters have points. The others keep their centres.
    vl::copy(points, grouped);
    vl::sort_by_key(keys, grouped);
    const auto ends = vl::reduce_by_key(keys, vl::views::transform(grouped, counted), clusters, sums);
    vl::scatter(vl::views::transform(vl::subrange(sums.begin(), vl::get<1>(ends)), mean), clusters, centres);

    return settled;
  });
  if (const vl::error failure = iteration.error()) return failure;
  iteration.repeat_while(!vl::_1, most_iterations, false);
  return vl::when_all(vl::to_host(labels), vl::to_host(centres)).get();
}

std::vector<point> blobs(std::size_t size) {
  std::mt19937 engine(1);
  std::normal_distribution<float> noise;
  std::vector<point> points(size);
  for (point& p : points) {
    const auto angle = static_cast<float>(engine() % k);
    p = point{8 * std::cos(angle) + noise(engine), 8 * std::sin(angle) + noise(engine)};
  }
  return points;
}

/// Whether each point belongs to its nearest centre and each centre is the mean of its points, up to rounding.
bool has_converged(const std::vector<point>& points, const clustering& found) {
  const auto& [labels, centres] = found;
  const auto distance = [](point a, point b) { return std::hypot(a[0] - b[0], a[1] - b[1]); };
  std::vector<point> offsets(k, point{0, 0});
  std::vector<float> sizes(k);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto own = static_cast<std::size_t>(labels[i]);
    for (const point other : centres) {
      if (!(distance(points[i], centres.at(own)) <= distance(points[i], other) + 1e-3F)) return false;
    }
    offsets[own] = offsets[own] + (points[i] - centres[own]);
    ++sizes[own];
  }
  for (std::size_t i = 0; i < k; ++i) {
    if (distance(offsets[i], point{0, 0}) > 1e-3F * sizes[i]) return false;
  }
  return true;
}

}  // namespace

int main() {
  const std::vector<point> points = blobs(20'000);
  const vl::result<clustering> found = k_means(points, 500);
  if (!found || !has_converged(points, *found)) {
    std::cerr << "k_means: " << (found ? "the host finds the clusters unsettled" : found.error().message()) << '\n';
    return 1;
  }
  for (const point centre : std::get<1>(*found)) std::cout << centre[0] << '\t' << centre[1] << '\n';
}
