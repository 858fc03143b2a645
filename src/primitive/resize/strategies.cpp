#include <array>

#include "ir/pixel.hpp"
#include "primitive/map/map.hpp"
#include "primitive/resize/resize.hpp"
#include "primitive/resize/tuning.hpp"

namespace volley::detail {

namespace {

/// Smaller images share too little between their rows.
constexpr std::size_t narrowest_strip = 32;
constexpr std::size_t fewest_rows = 4;
/// Of each row that a work-item of a CPU keeps.
constexpr std::size_t cpu_row_bytes = 16384;
constexpr std::size_t most_cpu_columns = 4096;
/// A GPU sets private memory aside for all the work-items that it could run.
constexpr std::size_t most_last_resort_columns = 64;

/// Where the centre of an output pixel lies among the input's along one axis, computed exactly in integers.
struct source_pixels {
  source_pixels(const resize_job& job, std::size_t axis, const term& at) {
    const std::size_t given = job.in.axes[axis].extent;
    const std::size_t wanted = job.out.axes[axis].extent;
    const type& index = index_type();
    const std::size_t bound = (count(2 * wanted) * given).high();
    const term twice = operate(index, "+", operate(index, "+", at, at), literal(index, 1));
    const term centre = operate(index, "*", twice, index_setting(given));
    if (job.weight == nullptr) {
      below = divided(centre, 2 * wanted, bound);
      return;
    }
    const term half = index_setting(wanted);
    const term from_first = operate(index, "-", maximum(centre, half), half);
    below = divided(from_first, 2 * wanted, bound);
    above = minimum(operate(index, "+", below, literal(index, 1)), index_setting(given - 1));
    const term whole = operate(index, "+", half, half);
    const term rest = operate(index, "-", from_first, operate(index, "*", below, whole));
    const auto real = [&](const term& number) { return convert(*job.weight, convert(counter_type(bound), number)); };
    share = operate(*job.weight, "/", real(rest), real(whole));
  }

  term below;
  term above;
  term share;  ///< Of the pixel above.
};

/// Interpolates along the axes that `position` does not fix yet.
term interpolated(const tensor_reader& in, std::span<const source_pixels> sources, per_axis<term> position,
                  const type& sum) {
  if (position.size() == sources.size()) return convert(sum, in.at(position));
  const source_pixels& next = sources[position.size()];
  position.push_back(next.below);
  const term low = interpolated(in, sources, position, sum);
  position.back() = next.above;
  return blended(low, interpolated(in, sources, position, sum), next.share);
}

void resize_in_strips(planner& steps, const resize_job& job) {
  const auto& [in, out, weight] = job;
  const bool on_cpu = steps.kernels() == family::cpu;
  const type& at = in.is_small() && out.is_small() ? unsigned_type(4) : index_type();
  const type& sum = with_lanes_of(in.memory.element(), *weight);
  const type& offsets = pair_type(at, at);
  const auto source_along = [&](std::size_t axis) -> unary {
    return [&, axis](const term& position) {
      const source_pixels found(job, axis, convert(index_type(), position));
      const term stride = setting(at, job.in.axes[axis].stride);
      const auto offset = [&](const term& index) { return operate(at, "*", convert(at, index), stride); };
      return pair_of(compose(offsets, std::array{offset(found.below), offset(found.above)}), found.share);
    };
  };
  const auto blend = [](const term& two, const term& share) { return blended(member(two, 0), member(two, 1), share); };
  const sequence results = transforming(
      out.spanned(), sum, [&pixel = out.memory.element()](const term& value) { return quantized(pixel, value); });
  const auto [height, row] = out.axes[0];
  const auto [width, column] = out.axes[1];
  const shape form = steps.tuned(resize_tuning, sum.size, out.size());

  recipe description(on_cpu ? "resize/cpu.cl" : "resize/gpu.cl");
  description.alias("at", at).alias("weight", *weight).function("both", binary(pair_of), sum);
  description.input("in", converted(in.spanned().scattered(), sum)).output("out", results, sum);
  description.function("source_row", source_along(0), at).function("source_column", source_along(1), at);
  description.function("blend", blend, pair_type(sum, sum), *weight);
  description.uniform("height", setting(at, height)).uniform("width", setting(at, width));
  description.uniform("out_row", setting(at, row))
      .uniform("out_column", stride_term(on_cpu ? index_type() : at, column));
  const std::size_t most_columns = steps.device().is_cpu() ? most_cpu_columns : most_last_resort_columns;
  description.define("ITEMS", on_cpu ? std::clamp<std::size_t>(cpu_row_bytes / sum.size, 1, most_columns) : form.items);
  if (on_cpu) {
    const bool is_dense = in.axes[1].stride == 1 && in.axes[1].extent <= 2 * width && at.size == sizeof(float);
    description.define("SHUFFLES_LANES", is_dense && sum.is_scalar() && sum.size == sizeof(float) ? 1 : 0);
    description.define("DOWN_FIRST", height < in.axes[0].extent ? 1 : 0);
  }
  const std::size_t groups = on_cpu ? looping_groups(form, steps.device(), out.size())
                                    : divide_up(width, form.group) * divide_up(height, form.items);
  steps.launch(steps.build(description, form.group), "resize", groups);
}

}  // namespace

bool suits_strips(const resize_job& job) {
  const auto& axes = job.out.axes;
  return job.weight != nullptr && axes.size() == 2 && axes[0].extent >= fewest_rows &&
         axes[1].extent >= narrowest_strip;
}

sequence resized_pixels(const resize_job& job) {
  const auto element = [job](const term& index) {
    const per_axis<term> position = job.out.position_at(index);
    per_axis<source_pixels> sources;
    per_axis<term> nearest;
    for (std::size_t axis = 0; axis < job.out.rank(); ++axis)
      nearest.push_back(sources.emplace_back(job, axis, position[axis]).below);
    const tensor_reader reader(job.in, index_type());
    const term value = job.weight != nullptr
                           ? interpolated(reader, sources, {}, with_lanes_of(job.in.memory.element(), *job.weight))
                           : reader.at(nearest);
    return quantized(job.out.memory.element(), value);
  };
  return tabulated(job.out.memory.element(), job.out.size(), job.in.memory.origin(), element);
}

void plan_resize(planner& steps, const resize_job& job) {
  steps.choose({{"resize in strips", [&](planner& inner) { resize_in_strips(inner, job); }},
                {nullptr, [&](planner& inner) { plan_map(inner, {resized_pixels(job), job.out.elements()}); }}});
}

}  // namespace volley::detail
