#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "primitive/separable/gaussian.hpp"
#include "primitive/separable/separable.hpp"
#include "primitive/sizes.hpp"
#include "primitive/stencil/packed_bytes.hpp"

namespace volley::detail {
namespace {

/// The host narrows them, since the device may have no doubles.
sequence uploaded_weights(call& self, const std::vector<double>& weights, const type& weight) {
  if (weight.size == sizeof(double)) return on_device(self, host_sequence(weight, weights.data(), weights.size()));
  std::vector<float> narrow(weights.size());
  std::ranges::transform(weights, narrow.begin(), [](double wide) { return static_cast<float>(wide); });
  return on_device(self, host_sequence(weight, narrow.data(), narrow.size()));
}

void extreme_filter(call& self, const sequence& in, const sequence& out, std::size_t radius, border_rule edges,
                    bool takes_greatest) {
  // A mirror only shows what the box holds anyway.
  if (edges.mode == border_mode::reflect) edges.mode = border_mode::clamp;
  filter_operands images(self, in, out, edges);
  images.set_radius(radius);
  filter_area& area = images.area;
  for (std::size_t axis = 0; axis < channel_axis; ++axis)
    area.radius[axis] = std::min(area.radius[axis], useful_radius(edges.mode, area.extent(axis)));
  images.split_channels();
  images.straighten();
  const bool on_gpu = !self.failed() && self.state().context().kernels.first != family::cpu;
  if (const auto packed = on_gpu ? extremes_in_words(area, takes_greatest) : std::nullopt)
    return images.filter(*packed);
  images.filter(separable_job{area, std::nullopt, takes_greatest});
}

}  // namespace

void describe(outline& to, const separable_job& job) {
  const auto& [area, weights, takes_greatest] = job;
  describe(to, area);
  to.reads(weights).number(takes_greatest ? 1 : 0);
}

void gaussian_blur(call& self, const sequence& in, const sequence& out, double sigma, const border_rule& edges) {
  gaussian_blur(self, in, out, std::vector(rank_of(in), sigma), edges);
}

void gaussian_blur(call& self, const sequence& in, const sequence& out, std::span<const double> sigmas,
                   const border_rule& edges) {
  filter_operands images(self, in, out, edges);
  constexpr double largest_sigma = largest_radius / gaussian_reach;
  if (!std::ranges::all_of(sigmas, [](double sigma) { return sigma >= 0 && sigma <= largest_sigma; }))
    self.fail({errc::invalid_argument, "sigma must be from 0 to " + std::to_string(std::lround(largest_sigma))});
  if (sigmas.size() != images.extents().size()) {
    self.fail({errc::invalid_argument, "an input of " + describe_shape(images.extents()) +
                                           " needs one sigma, or one for each axis, and got " +
                                           std::to_string(sigmas.size())});
  }
  std::array<std::vector<double>, 3> bells{{{1.0}, {1.0}, {1.0}}};
  for (std::size_t axis = images.first_axis(); axis < channel_axis && !self.failed(); ++axis) {
    bells.at(axis) = gaussian_weights(sigmas[axis - images.first_axis()], edges.mode, images.area.extent(axis));
    images.area.radius.at(axis) = bells.at(axis).size() / 2;
  }
  images.split_channels();
  std::vector<double> weights;
  for (const std::size_t axis : images.straighten())
    weights.insert(weights.end(), bells.at(axis).begin(), bells.at(axis).end());
  images.filter(separable_job{images.area, uploaded_weights(self, weights, images.weight()), false});
}

void minimum_filter(call& self, const sequence& in, const sequence& out, std::size_t radius, const border_rule& edges) {
  extreme_filter(self, in, out, radius, edges, false);
}

void maximum_filter(call& self, const sequence& in, const sequence& out, std::size_t radius, const border_rule& edges) {
  extreme_filter(self, in, out, radius, edges, true);
}

}  // namespace volley::detail
