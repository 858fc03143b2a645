#include <algorithm>
#include <cmath>
#include <numeric>
#include <string_view>
#include <vector>

#include <volley/core/element.hpp>

#include "ir/pixel.hpp"
#include "ir/rewrite.hpp"
#include "primitive/sizes.hpp"
#include "primitive/stencil/stencil.hpp"
#include "primitive/tensors.hpp"

namespace volley::detail {

namespace {

constexpr const char* neighbour = "neighbour";
constexpr std::size_t most_axes = 3;
constexpr std::size_t largest_radius = std::size_t{1} << 20U;
/// A Gaussian is cut off this many standard deviations from its centre.
constexpr double gaussian_reach = 4;

/// Fewer axes become the last of three.
tensor with_three_axes(tensor data) {
  while (data.rank() < most_axes) data.axes.insert(data.axes.begin(), {1, std::max<std::size_t>(data.span(), 1)});
  return data;
}

/// The input and the output of a filter.
struct filter_operands {
  filter_operands(call& self, const sequence& input, const sequence& output)
      : in(open_tensor(self, input)), out(open_shaped(self, output, in.extents())) {
    if (in.rank() > most_axes)
      self.fail(
          {errc::invalid_argument, "a filter takes up to 3 axes, and the input is " + describe_shape(in.extents())});
  }

  /// The number that the input's first axis has among three.
  [[nodiscard]] std::size_t first_axis() const { return minus_or_zero(most_axes, in.rank()); }

  void filter(call& self, const border_rule& edges, const triple& radius,
              std::function<term(const positional&)> function, const per_axis<weighing>& passes) const {
    if (out.size() == 0) return;
    run(self, filter_job{with_three_axes(in), with_three_axes(out), edges, radius, std::move(function), passes},
        plan_filter, stream_filter);
  }

  [[nodiscard]] const type& weight(call& self) const {
    const bool has_double = !self.failed() && self.state().context().driver->device().has_double;
    return weight_type(in.memory.element(), out.memory.element(), has_double);
  }

  tensor in;
  tensor out;
};

/// Weights among a kernel's arguments, where unrolled code reads them for nothing.
sequence as_arguments(const sequence& host, bool flipped) {
  const type& item = host.element();
  const std::size_t size = host.size().low();
  const std::byte* first = host.array()->memory()->host() + host.offset().low() * item.size;
  std::vector<std::byte> values(size * item.size);
  for (std::size_t at = 0; at < size; ++at)
    std::copy_n(first + (flipped ? size - 1 - at : at) * item.size, item.size, &values[at * item.size]);
  const term table = constant(array_type(item, size), values.data());
  return lazy(
      item, size, {}, [table](const window& /*all*/, const term& index) { return subscript(table, index); }, nullptr);
}

/// For the device, as `weight`. Host memory is done with when this returns.
sequence prepared(call& self, const weighing& sum, const type& weight, bool flipped) {
  sequence weights = sum.weights;
  const bool is_at_hand = !self.failed() && weights.array() != nullptr && weights.origin().must_wait;
  std::vector<float> narrow;
  // The host narrows doubles, which the device may not have.
  if (is_at_hand && weight.size == sizeof(float) && &weights.element() == &type_of<double>()) {
    const double* first = reinterpret_cast<const double*>(weights.array()->memory()->host()) + weights.offset().low();
    narrow.resize(weights.size().low());
    std::transform(first, first + narrow.size(), narrow.begin(), [](double wide) { return static_cast<float>(wide); });
    weights = host_sequence(weight, narrow.data(), narrow.size());
  }
  if (is_at_hand && sum.is_common() && self.state().context().kernels.first != family::cpu)
    return converted(as_arguments(weights, flipped), weight);
  weights = on_device(self, weights);
  return converted(flipped ? reversed(weights) : weights, weight);
}

std::vector<double> gaussian_weights(double sigma) {
  const auto radius = static_cast<std::size_t>(std::lround(gaussian_reach * sigma));
  std::vector<double> weights(2 * radius + 1, 1.0);
  for (std::size_t distance = 1; distance <= radius; ++distance) {
    const double deviations = static_cast<double>(distance) / sigma;
    weights[radius - distance] = weights[radius + distance] = std::exp(-deviations * deviations / 2);
  }
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= sum;
  return weights;
}

/// The offsets that a stencil's function gave, as three within the radius.
result<std::array<term, most_axes>> checked_offsets(std::span<const term> given, std::size_t rank, std::size_t radius) {
  if (given.size() != rank) {
    return error(errc::invalid_argument, "stencil: the function gives " + std::to_string(given.size()) +
                                             " offsets for an input with " + std::to_string(rank) + " axes");
  }
  const type& of = type_of<std::int64_t>();
  const auto most = static_cast<std::int64_t>(radius);
  std::array<term, most_axes> offsets{literal(of, 0), literal(of, 0), literal(of, 0)};
  for (std::size_t axis = 0; axis < rank; ++axis) {
    term offset = given[axis];
    if (const auto known = static_cast<std::int64_t>(offset->number); offset->kind != op::literal) {
      const term limit = setting(of, radius);
      offset = minimum(maximum(offset, operate(of, "-", limit)), limit);
    } else if (known < -most || known > most) {
      return error(errc::out_of_range,
                   "stencil: offset " + std::to_string(known) + " is beyond the radius of " + std::to_string(radius));
    }
    offsets.at(most_axes - rank + axis) = offset;
  }
  return offsets;
}

}  // namespace

void describe(outline& to, const filter_job& job) {
  const auto& [in, out, edges, radius, function, passes] = job;
  const auto add_triple = [&](const triple& numbers) { to.number(numbers[0]).number(numbers[1]).number(numbers[2]); };
  to.reads(in).writes(out).number(static_cast<std::uint64_t>(edges.mode)).value(edges.value).number(passes.size());
  add_triple(radius);
  for (const auto& [weights, extents, anchor] : passes) {
    to.reads(weights);
    add_triple(extents);
    add_triple(anchor);
  }
  if (!function) return;
  // Each neighbour is a function of its offsets that only stands in the outline.
  const auto around = [&job](const term& /*unused*/) {
    return job.function(
        [&](std::span<const term> at) { return builtin(job.in.memory.element(), neighbour, {at[0], at[1], at[2]}); });
  };
  if (!to.freezes) return void(to.function(unary(around), bool_type()));
  to.freeze<decltype(job.function)>(function, [body = around(nullptr)](const positional& load) {
    return rewriter([&](const node& at, std::span<const term> offsets) {
      return at.kind == op::builtin && std::string_view(at.text) == neighbour ? load(offsets) : nullptr;
    })(body);
  });
}

void stencil(call& self, const sequence& in, const sequence& out, std::size_t radius,
             const std::function<term(const positional&)>& function, const border_rule& edges) {
  const filter_operands images(self, in, out);
  if (radius > largest_radius)
    self.fail({errc::invalid_argument, "the radius must be from 0 to " + std::to_string(largest_radius)});
  triple radii{};
  std::fill(radii.begin() + images.first_axis(), radii.end(), radius);
  const auto checked = [&](const positional& load) {
    return function([&](std::span<const term> given) {
      const auto offsets = checked_offsets(given, images.in.rank(), radius);
      return offsets ? load(*offsets) : failed_term(in.element(), offsets.error());
    });
  };
  images.filter(self, edges, radii, checked, {});
}

void correlate(call& self, const sequence& in, const sequence& out, const sequence& weights, bool flipped,
               const border_rule& edges) {
  const filter_operands images(self, in, out);
  const tensor given = open_tensor(self, weights);
  if (given.rank() != images.in.rank() || given.size() == 0) {
    self.fail({errc::invalid_argument, "weights of " + describe_shape(given.extents()) + " do not suit an input of " +
                                           describe_shape(images.in.extents())});
  }
  triple halo{};
  weighing sum{weights, {}, {}};
  for (std::size_t axis = 0; axis < most_axes; ++axis) {
    const std::size_t extent = with_three_axes(given).axes[axis].extent;
    sum.extents.at(axis) = extent;
    halo.at(axis) = extent / 2;
    sum.anchor.at(axis) = flipped ? extent - 1 - extent / 2 : extent / 2;
  }
  sum.weights = prepared(self, sum, images.weight(self), flipped);
  images.filter(self, edges, halo, nullptr, {sum});
}

void gaussian_blur(call& self, const sequence& in, const sequence& out, double sigma, const border_rule& edges) {
  const filter_operands images(self, in, out);
  constexpr double largest_sigma = largest_radius / gaussian_reach;
  const bool is_possible = sigma >= 0 && sigma <= largest_sigma;
  if (!is_possible)
    self.fail({errc::invalid_argument, "sigma must be from 0 to " + std::to_string(std::lround(largest_sigma))});
  const std::vector<double> bell = gaussian_weights(is_possible ? sigma : 0);
  const sequence weights =
      prepared(self, {host_sequence(type_of<double>(), bell.data(), bell.size()), {}, {}}, images.weight(self), false);
  per_axis<weighing> passes;
  triple halo{};
  for (std::size_t axis = images.first_axis(); axis < most_axes; ++axis) {
    weighing& pass = passes.emplace_back(weighing{weights, {1, 1, 1}, {0, 0, 0}});
    pass.extents.at(axis) = bell.size();
    halo.at(axis) = pass.anchor.at(axis) = bell.size() / 2;
  }
  images.filter(self, edges, halo, nullptr, passes);
}

}  // namespace volley::detail
