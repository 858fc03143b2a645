#include <algorithm>
#include <string_view>
#include <vector>

#include <volley/core/element.hpp>

#include "ir/rewrite.hpp"
#include "primitive/sizes.hpp"
#include "primitive/stencil/stencil.hpp"
#include "primitive/tensors.hpp"

namespace volley::detail {

namespace {

constexpr const char* neighbour = "neighbour";
constexpr std::size_t most_axes = 3;
/// A median takes time for each pixel of its box.
constexpr std::size_t largest_box = std::size_t{1} << 20U;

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

void describe(outline& to, const stencil_job& job) {
  const auto& [area, function, sum, wants_long_columns] = job;
  describe(to, area);
  to.number(sum ? 1 : 0).number(wants_long_columns ? 1 : 0);
  if (sum) {
    to.reads(sum->weights);
    for (std::size_t axis = 0; axis < most_axes; ++axis) to.number(sum->extents[axis]).number(sum->anchor[axis]);
  }
  if (!function) return;
  // Each neighbour is a function of its offsets that only stands in the outline.
  const auto around = [&job](const term& /*unused*/) {
    const type& pixel = job.area.in.memory.element();
    return job.function([&](std::span<const term> at) { return builtin(pixel, neighbour, {at[0], at[1], at[2]}); });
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
  filter_operands images(self, in, out, edges);
  images.set_radius(radius);
  const auto checked = [&](const positional& load) {
    return function([&](std::span<const term> given) {
      const auto offsets = checked_offsets(given, images.extents().size(), radius);
      return offsets ? load(*offsets) : failed_term(in.element(), offsets.error());
    });
  };
  images.filter(stencil_job{images.area, checked});
}

void correlate(call& self, const sequence& in, const sequence& out, const sequence& weights, bool flipped,
               const border_rule& edges) {
  filter_operands images(self, in, out, edges);
  const tensor given = open_tensor(self, weights);
  if (given.rank() != images.extents().size() || given.size() == 0) {
    self.fail({errc::invalid_argument, "weights of " + describe_shape(given.extents()) + " do not suit an input of " +
                                           describe_shape(images.extents())});
  }
  // The kernels' arithmetic takes vectors whole.
  if (in.element().kind == type_kind::array || in.element().lanes != out.element().lanes) images.split_channels();
  weighing sum{weights, {}, {}};
  for (std::size_t axis = 0; axis < most_axes; ++axis) {
    const std::size_t extent = with_three_axes(given).axes[axis].extent;
    sum.extents.at(axis) = extent;
    images.area.radius.at(axis) = extent / 2;
    sum.anchor.at(axis) = flipped ? extent - 1 - extent / 2 : extent / 2;
  }
  sum.weights = prepared(self, sum, images.weight(), flipped);
  images.filter(stencil_job{images.area, nullptr, sum});
}

void median_filter(call& self, const sequence& in, const sequence& out, std::size_t radius, const border_rule& edges) {
  filter_operands images(self, in, out, edges);
  images.set_radius(radius);
  const per_axis<std::size_t> box(images.extents().size(), 2 * radius + 1);
  if (product_of(box) > largest_box) {
    self.fail({errc::invalid_argument, "a radius of " + std::to_string(radius) + " gives a box of " +
                                           describe_shape(box) + ", and a median's may have " +
                                           std::to_string(largest_box) + " pixels"});
  }
  images.split_channels();
  images.straighten();
  images.filter(stencil_job{images.area});
}

}  // namespace volley::detail
