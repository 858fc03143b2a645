#include <algorithm>
#include <array>
#include <bit>

#include "ir/frozen.hpp"
#include "ir/pixel.hpp"
#include "primitive/stencil/median.hpp"
#include "primitive/stencil/stencil.hpp"
#include "primitive/stencil/tuning.hpp"
#include "runtime/quirks.hpp"

namespace volley::detail {

namespace {

/// The width of a group's tile in kernels/stencil/gpu.cl.
constexpr std::size_t most_lanes = 64;
/// A function that reads more pixels than this is not unrolled down a column.
constexpr std::size_t most_unrolled_taps = 49;
constexpr std::size_t cpu_piece_bytes = 16384;
/// Each radius up to this one has a network of its own for the median, if its box is small enough to be unrolled.
constexpr std::size_t largest_network_radius = 3;
/// How many samples a work-item of a CPU finds the medians of side by side.
constexpr std::size_t cpu_bisected_samples = 64;

bool is_literal_zero(const term& value) { return value->kind == op::literal && value->number == 0; }

const type& place_type(const type& at) {
  return intern({.kind = type_kind::record,
                 .size = 3 * at.size,
                 .alignment = at.size,
                 .fields = {{"z", 0, &at}, {"y", at.size, &at}, {"x", 2 * at.size, &at}}});
}

/// What the kernels of a stencil, a weighted sum and a median have in common.
class stencil_kernel {
 public:
  /// Without a `file`, it takes that of the family.
  stencil_kernel(planner& steps, const filter_area& area, const tensor& out, const char* file = nullptr)
      : on_cpu(steps.kernels() == family::cpu),
        at(scalar_type(type_kind::signed_integer, !on_cpu && is_small(area, out) ? 4 : 8)),
        place(place_type(at)),
        description(file != nullptr ? file
                    : on_cpu        ? "stencil/cpu.cl"
                                    : "stencil/gpu.cl"),
        steps_(steps),
        area_(area),
        out_(out),
        channels_(literal(at, static_cast<std::int64_t>(area.channels()))),
        reader_({area.in.memory, {{area.in.span(), 1}}}, at),
        offset_(offset_function(area.in)),
        extents_{setting(at, area.extent(z_axis)), setting(at, area.extent(y_axis)), setting(at, area.extent(x_axis))} {
  }

  /// The input at `offsets`, in pixels, from the sample `centre`. Axes marked `is_inside` need no border.
  [[nodiscard]] term load(const term& centre, std::span<const term> offsets, std::array<bool, 3> is_inside) const {
    std::array<term, 3> position;
    term within = literal(bool_type(), 1);
    term channel = literal(at, 0);
    const bool is_split = area_.channels() > 1;
    for (std::size_t axis = 0; axis < position.size(); ++axis) {
      term offset = convert(at, offsets[axis]);
      if (axis == x_axis && is_split) offset = operate(at, "*", offset, channels_);
      const term index = operate(at, "+", member(centre, axis), offset);
      if (axis == x_axis && is_split) channel = folded(border_mode::wrap, index, channels_);
      if (is_inside[axis]) {
        position[axis] = index;
      } else if (axis == x_axis && is_split) {
        const term pixel = operate(at, "/", operate(at, "-", index, channel), channels_);
        const term inside = folded(area_.edges.mode, pixel, extents_[axis]);
        position[axis] = operate(at, "+", operate(at, "*", inside, channels_), channel);
      } else {
        position[axis] = folded(area_.edges.mode, index, extents_[axis]);
      }
      within = operate(bool_type(), "&", within, equals(index, position[axis]));
    }
    term value = reader_.at(std::array{offset_(compose(place, position))});
    if (area_.edges.mode != border_mode::constant) return value;
    return sequenced(value, choose(within, value, area_.outside(channel)));
  }

  [[nodiscard]] term place_of(const triple& numbers) const {
    return compose(
        place, std::array{setting(at, numbers[z_axis]), setting(at, numbers[y_axis]), setting(at, numbers[x_axis])});
  }

  /// `result(centre, is_inner)` becomes `pixel` and `inner`. It reads `before` and `after` pixels along x.
  void describe(const std::function<term(const term&, bool)>& result, std::size_t before, std::size_t after,
                bool needs_inner) {
    description.alias("at", at).alias("place", place).define("CHANNELS", area_.channels());
    description.function("pixel", unary([&](const term& centre) { return result(centre, false); }), place);
    if (!needs_inner) return;
    description.function("inner", unary([&](const term& centre) { return result(centre, true); }), place);
    description.uniform("margin_before", setting(at, before * area_.channels()))
        .uniform("margin_after", setting(at, after * area_.channels()));
  }

  /// The same, for a kernel that goes through a box of the input by itself, and sees each sample as `seen` gives it.
  void describe_input(const unary& seen, const triple& anchor, const triple& taps, bool needs_inner) {
    const term zero = literal(at, 0);
    const auto input = [&](const term& position, bool is_inner) {
      return seen(load(position, std::array{zero, zero, zero}, {false, false, is_inner}));
    };
    describe(input, anchor[x_axis], taps[x_axis] - 1 - anchor[x_axis], needs_inner);
    description.define("BOXED", 1).uniform("anchor", place_of(anchor));
  }

  /// `results` is the output's span. Gives the extents, in samples.
  triple describe_output(const sequence& results, const type& computed) {
    const triple size{area_.extent(z_axis), area_.extent(y_axis), area_.row_samples()};
    description.output("out", results, computed).function("offset_of", offset_function(out_), place);
    description.uniform("extents", place_of(size));
    return size;
  }

  /// `results` is the output's span, and takes what `pixel` gives.
  void launch(const sequence& results, const type& computed, bool along_z, bool unrolls,
              bool wants_long_columns = false) {
    const triple size = describe_output(results, computed);
    using rows = std::span<const tuning>;
    const shape form =
        steps_.tuned(wants_long_columns ? rows(long_columns_tuning) : rows(stencil_tuning), computed.size, out_.size());
    if (on_cpu) {
      description.define("PIECE", std::max<std::size_t>(cpu_piece_bytes / computed.size, 1));
      return steps_.launch(steps_.build(description, 1), "stencil", looping_groups(form, steps_.device(), out_.size()));
    }
    const std::size_t items = unrolls ? form.items : 1;
    const std::size_t lanes = std::min(form.group, most_lanes);
    const std::size_t groups = divide_up(size[x_axis], lanes) *
                               divide_up(size[y_axis], form.group / lanes * (along_z ? 1 : items)) *
                               divide_up(size[z_axis], along_z ? items : 1);
    description.define("ITEMS", items).define("ALONG_Z", along_z ? 1 : 0);
    steps_.launch(steps_.build(description, form.group), "stencil", groups);
  }

  const bool on_cpu;
  const type& at;
  const type& place;
  recipe description;

 private:
  static bool is_small(const filter_area& area, const tensor& out) {
    return area.in.is_small() && out.is_small() &&
           std::ranges::max(area.radius) * area.channels() < (std::size_t{1} << 28U);
  }

  /// From a place to its offset. All of its uses share their kernel arguments.
  [[nodiscard]] unary offset_function(const tensor& image) const {
    const term position = parameter(place);
    const auto step = [&](std::size_t axis) {
      return operate(at, "*", member(position, axis), setting(at, image.axes[axis].stride));
    };
    const term row = operate(at, "+", step(z_axis), step(y_axis));
    return function_of(position, operate(at, "+", row, offset_in_row(image, member(position, x_axis))));
  }

  planner& steps_;
  const filter_area& area_;
  const tensor& out_;
  term channels_;
  tensor_reader reader_;
  unary offset_;
  std::array<term, 3> extents_;
};

void run_function(planner& steps, const filter_area& area, const tensor& out,
                  const std::function<term(const positional&)>& function, bool wants_long_columns) {
  stencil_kernel kernel(steps, area, out);
  const type& pixel = out.memory.element();
  std::size_t taps = 0;
  const auto result = [&](const term& centre, bool is_inner) {
    return convert(pixel, function([&](std::span<const term> offsets) {
                     taps += is_inner ? 1 : 0;
                     return kernel.load(centre, offsets,
                                        {is_literal_zero(offsets[z_axis]), is_literal_zero(offsets[y_axis]),
                                         is_inner || is_literal_zero(offsets[x_axis])});
                   }));
  };
  kernel.describe(result, area.radius[x_axis], area.radius[x_axis], true);
  kernel.description.define("BOXED", 0);
  kernel.launch(out.spanned(), pixel, area.radius[z_axis] != 0, taps <= most_unrolled_taps, wants_long_columns);
}

void run_weights(planner& steps, const filter_area& area, const tensor& out, const weighing& sum) {
  stencil_kernel kernel(steps, area, out);
  const type& computed = with_lanes_of(area.in.memory.element(), sum.weights.element());
  kernel.describe_input([&](const term& value) { return convert(computed, value); }, sum.anchor, sum.extents,
                        kernel.on_cpu || sum.is_common());

  const bool fixed = !kernel.on_cpu && sum.is_common();
  const auto taps = [&](std::size_t axis) {
    return fixed ? literal(kernel.at, static_cast<std::int64_t>(sum.extents[axis]))
                 : setting(kernel.at, sum.extents[axis]);
  };
  kernel.description.define("FIXED", fixed ? 1 : 0).input("weights", sum.weights);
  kernel.description.uniform("taps_z", taps(z_axis)).uniform("taps_y", taps(y_axis)).uniform("taps_x", taps(x_axis));
  const type& pixel = out.memory.element();
  const sequence results =
      transforming(out.spanned(), computed, [&pixel](const term& value) { return quantized(pixel, value); });
  kernel.launch(results, computed, sum.extents[z_axis] > sum.extents[y_axis], true);
}

void run_median(planner& steps, const filter_area& area, const tensor& out) {
  const auto result = [&in = area.in.memory.element(), &pixel = out.memory.element()](const term& key) {
    return quantized(pixel, from_order_key(in, key));
  };
  triple box{};
  std::ranges::transform(area.radius, box.begin(), [](std::size_t radius) { return 2 * radius + 1; });
  if (product_of(box) <= most_unrolled_taps && std::ranges::max(area.radius) <= largest_network_radius &&
      !crashes_on_sorting_networks(steps.device())) {
    const auto median = [&](const positional& load) {
      return result(median_of_box(area.radius, [&](std::span<const term> at) { return order_key(load(at)); }));
    };
    return run_function(steps, area, out, median, product_of(box) <= 9);
  }
  stencil_kernel kernel(steps, area, out, "stencil/any.cl");
  kernel.describe_input(order_key, area.radius, box, true);
  const type& key = unsigned_type(area.in.memory.element().size);
  const triple size = kernel.describe_output(transforming(out.spanned(), key, result), key);
  const std::size_t run = kernel.on_cpu ? cpu_bisected_samples : 1;
  const std::size_t runs = size[z_axis] * size[y_axis] * divide_up(size[x_axis], run);
  const std::size_t group = steps.tuned(stencil_tuning, key.size, out.size()).group;
  kernel.description.define("ITEMS", run).uniform("runs", setting(kernel.at, runs));
  steps.launch(steps.build(kernel.description, group), "bisect_medians", divide_up(runs, group));
}

}  // namespace

void stencil_job::plan(planner& steps, const stencil_job& job) {
  const char* name = job.function ? "stencil" : job.sum ? "weighted sum" : "median";
  plan_apart(steps, name, job.area, [&](planner& inner, const tensor& out) {
    if (job.function) return run_function(inner, job.area, out, job.function, job.wants_long_columns);
    job.sum ? run_weights(inner, job.area, out, *job.sum) : run_median(inner, job.area, out);
  });
}

}  // namespace volley::detail
