#include "primitive/filters.hpp"

#include <algorithm>
#include <string>

#include "ir/indices.hpp"
#include "ir/pixel.hpp"
#include "primitive/map/map.hpp"
#include "primitive/tensors.hpp"

namespace volley::detail {

namespace {

/// A last axis that is left alone serves as the channels up to this extent. Each extent is a kernel of its own.
constexpr std::size_t most_axis_channels = 4;
/// On a CPU, shorter rows cost more than going across them.
constexpr std::size_t shortest_cpu_row = 64;

std::size_t channels_of(const type& pixel) { return pixel.lane != nullptr ? pixel.lanes : 1; }

/// One lane of a vector or an array. Unlike a subscript, this keeps a short array in registers.
term lane_at(const term& pixel, const term& lane) {
  constexpr std::size_t most_in_registers = 16;
  if (type_of(pixel).lanes > most_in_registers) return subscript(pixel, lane);
  term found = member(pixel, 0);
  for (std::size_t each = 1; each < type_of(pixel).lanes; ++each)
    found = choose(equals(lane, literal(type_of(lane), static_cast<std::int64_t>(each))), member(pixel, each), found);
  return found;
}

/// The lanes of the pixels, the unused one of a vector of three included. Unless they are an array's, they can only be
/// read.
sequence lanes_in(const sequence& pixels) {
  const type& lane = *pixels.element().lane;
  const std::size_t each = pixels.element().size / lane.size;
  if (const array_backing* array = pixels.array()) {
    const auto& [offset, size, touched, fence] = pixels.part();
    const sequence all = array_over(lane, array->memory(), (count(array->size()) * each).high(), pixels.origin());
    return {all.from(), {offset * each, size * each, touched, (count(fence) * each).high()}};
  }
  const auto load = [pixels, each](const window& part, const term& index) {
    const term position = index_plus(part.offset.as_term(), index);
    const term lanes = index_literal(static_cast<std::int64_t>(each));
    const term pixel = pixels.scattered().load(operate(index_type(), "/", position, lanes));
    return lane_at(pixel, operate(index_type(), "%", position, lanes));
  };
  return lazy(lane, pixels.size() * each, pixels.origin(), load, nullptr);
}

tensor in_channels(tensor image) {
  const type& pixel = image.memory.element();
  if (pixel.lane == nullptr) return image;
  for (dimension& each : image.axes) each.stride *= pixel.size / pixel.lane->size;
  image.axes[channel_axis] = {pixel.lanes, 1};
  image.memory = lanes_in(image.memory);
  return image;
}

tensor with_four_axes(const tensor& data) {
  tensor image = with_three_axes(data);
  image.axes.resize(channel_axis);
  image.axes.push_back({1, 1});
  return image;
}

}  // namespace

tensor with_three_axes(tensor data) {
  while (data.rank() < channel_axis) data.axes.insert(data.axes.begin(), {1, std::max<std::size_t>(data.span(), 1)});
  return data;
}

term filter_area::outside(const term& channel) const {
  const type& sample = in.memory.element();
  if (!edges.value) return zero_of(sample);
  return &type_of(edges.value) == &sample ? edges.value : lane_at(edges.value, channel);
}

void describe(outline& to, const filter_area& area) {
  const auto& [in, out, edges, radius] = area;
  to.reads(in).writes(out).number(static_cast<std::uint64_t>(edges.mode)).value(edges.value);
  for (const std::size_t each : radius) to.number(each);
}

term offset_in_row(const tensor& image, const term& sample) {
  const type& at = type_of(sample);
  const auto scaled = [&](const term& index, std::size_t axis) {
    return operate(at, "*", index, stride_term(at, image.axes[axis].stride));
  };
  const auto [channels, stride] = image.axes[channel_axis];
  if (channels == 1) return scaled(sample, x_axis);
  if (image.axes[x_axis].stride == channels * stride) return scaled(sample, channel_axis);
  const term each = literal(at, static_cast<std::int64_t>(channels));
  return operate(at, "+", scaled(operate(at, "/", sample, each), x_axis),
                 scaled(operate(at, "%", sample, each), channel_axis));
}

void plan_apart(planner& steps, const char* name, const filter_area& area,
                const std::function<void(planner&, const tensor&)>& body) {
  const tensor& out = area.out;
  const auto through_scratch = [&](planner& outer) {
    const tensor between = tensor::packed(outer.scratch(out.memory.element(), out.size()), out.extents());
    outer.choose({{name, [&](planner& inner) { body(inner, between); }}});
    plan_map(outer, {between.elements(), out.elements()});
  };
  steps.choose({{name, [&](planner& inner) { body(inner, out); }}, {"through scratch", through_scratch}});
}

void plan_band(planner& steps, const filter_area& area, const tensor& tail, std::size_t axis, std::size_t before,
               const std::function<void(const filter_area&)>& filter) {
  const std::size_t head = area.extent(axis);
  const std::size_t wrapped = tail.axes[axis].extent;
  per_axis<std::size_t> extents = area.out.extents();
  extents[axis] = head + wrapped;
  const auto room_like = [&](const tensor& other) {
    return tensor::packed(steps.scratch(other.memory.element(), product_of(extents)), extents);
  };
  filter_area whole = area;
  if (wrapped != 0) {
    whole.in = room_like(tail);
    plan_map(steps, {area.in.elements(), whole.in.part(axis, 0, head).elements()});
    plan_map(steps, {tail.elements(), whole.in.part(axis, head, wrapped).elements()});
  }
  whole.out = room_like(area.out);
  filter(whole);
  plan_map(steps, {whole.out.part(axis, before, area.out.axes[axis].extent).elements(), area.out.elements()});
}

filter_operands::filter_operands(call& self, const sequence& in, const sequence& out, const border_rule& edges)
    : area{open_tensor(self, in), {}, edges, {}}, call_(self), extents_(area.in.extents()) {
  area.out = open_shaped(self, out, extents_);
  if (extents_.size() > channel_axis)
    self.fail({errc::invalid_argument, "a filter takes up to 3 axes, and the input is " + describe_shape(extents_)});
  // A failed call marks its output, which must stay all that it was.
  if (area.out.rank() > channel_axis) area.out = {area.out.elements(), {{area.out.size(), 1}}};
  area.in = with_four_axes(area.in);
  area.out = with_four_axes(area.out);
  if (edges.value) area.edges.value = as_pixel(in.element(), edges.value);
}

const type& filter_operands::weight() const {
  const bool has_double = !call_.failed() && call_.state().context().driver->device().has_double;
  return weight_type(area.in.memory.element(), area.out.memory.element(), has_double);
}

void filter_operands::set_radius(std::size_t radius) {
  if (radius > largest_radius)
    return call_.fail({errc::invalid_argument, "the radius must be from 0 to " + std::to_string(largest_radius)});
  std::fill(area.radius.begin() + static_cast<std::ptrdiff_t>(first_axis()), area.radius.end(), radius);
}

void filter_operands::split_channels() {
  const type& from = area.in.memory.element();
  const type& to = area.out.memory.element();
  if (from.lane != nullptr && channels_of(from) != channels_of(to)) {
    call_.fail({errc::invalid_argument, "the input's pixels have " + std::to_string(channels_of(from)) +
                                            " channels, and the output's " + std::to_string(channels_of(to))});
  }
  if (call_.failed() || area.out.size() == 0) return;
  if (to.lane != nullptr && (from.lane == nullptr || area.out.memory.array() == nullptr)) {
    const sequence results = call_.temporary(with_lanes_of(from, *to.lane), area.out.size());
    detour_.emplace(transformed(results, to, [&to](const term& pixel) { return as_pixel(to, pixel); }),
                    area.out.elements());
    area.out = tensor::packed(results, area.out.extents());
  }
  area.in = in_channels(area.in);
  area.out = in_channels(area.out);
}

triple filter_operands::straighten() {
  triple order{z_axis, y_axis, x_axis};
  if (call_.failed()) return order;
  const auto reorder = [&](const triple& next) {
    const filter_area before = area;
    const triple former = order;
    for (std::size_t axis = 0; axis < next.size(); ++axis) {
      area.in.axes[axis] = before.in.axes[next[axis]];
      area.out.axes[axis] = before.out.axes[next[axis]];
      area.radius[axis] = before.radius[next[axis]];
      order[axis] = former[next[axis]];
    }
  };
  const auto sorted_by = [](auto key) {
    triple axes{z_axis, y_axis, x_axis};
    std::ranges::stable_sort(axes, {}, key);
    return axes;
  };
  reorder(sorted_by([&](std::size_t axis) {
    const auto [extent, stride] = area.in.axes[axis];
    return extent > 1 && stride != 0 ? unbounded - stride : 0;
  }));
  if (area.channels() == 1 && area.radius[x_axis] == 0 && area.extent(x_axis) <= most_axis_channels &&
      area.extent(y_axis) > 1) {
    std::swap(area.in.axes[x_axis], area.in.axes[channel_axis]);
    std::swap(area.out.axes[x_axis], area.out.axes[channel_axis]);
    reorder({x_axis, z_axis, y_axis});
  }
  if (call_.state().context().kernels.first == family::cpu && area.row_samples() < shortest_cpu_row)
    reorder(sorted_by([&](std::size_t axis) { return area.extent(axis); }));
  return order;
}

void filter_operands::deliver() const {
  if (detour_) map(call_, detour_->first, detour_->second);
}

}  // namespace volley::detail
