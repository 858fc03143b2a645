#include <algorithm>
#include <array>
#include <bit>

#include "ir/pixel.hpp"
#include "primitive/map/map.hpp"
#include "primitive/stencil/stencil.hpp"
#include "primitive/stencil/tuning.hpp"

namespace volley::detail {

namespace {

enum : std::uint8_t { z_axis, y_axis, x_axis };

/// The width of a group's tile in kernels/stencil/gpu.cl.
constexpr std::size_t most_lanes = 64;
/// A function that reads more pixels than this is not unrolled down a column.
constexpr std::size_t most_unrolled_taps = 49;
constexpr std::size_t cpu_piece_bytes = 16384;
/// The largest radius of a sum along x that the CPU's kernel does in the same pass.
constexpr std::size_t most_fused_reach = 64;

bool is_literal_zero(const term& value) { return value->kind == op::literal && value->number == 0; }

/// `index` brought into `[0, extent)`. It has no branches, so that equal ones are computed once.
term folded(border_mode rule, const term& index, const term& extent) {
  const type& of = type_of(index);
  const term zero = literal(of, 0);
  const auto last_of = [&](const term& length) { return operate(of, "-", length, literal(of, 1)); };
  const auto modulo = [&](const term& period) {
    const term rest = operate(of, "%", index, period);
    return operate(of, "+", rest, choose(ordered(rest, zero), period, zero));
  };
  if (rule == border_mode::wrap) return modulo(extent);
  if (rule != border_mode::reflect) return minimum(maximum(index, zero), last_of(extent));
  const term period = operate(of, "+", extent, extent);
  const term phase = modulo(period);
  return minimum(phase, operate(of, "-", last_of(period), phase));
}

const type& place_type(const type& at) {
  return intern({.kind = type_kind::record,
                 .size = 3 * at.size,
                 .alignment = at.size,
                 .fields = {{"z", 0, &at}, {"y", at.size, &at}, {"x", 2 * at.size, &at}}});
}

/// What the kernels of a stencil and of a weighted sum have in common.
class stencil_kernel {
 public:
  stencil_kernel(planner& steps, const tensor& in, const border_rule& edges, const tensor& out, const triple& reach)
      : on_cpu(steps.kernels() == family::cpu),
        at(scalar_type(type_kind::signed_integer, !on_cpu && is_small(in, out, reach) ? 4 : 8)),
        place(place_type(at)),
        description(on_cpu ? "stencil/cpu.cl" : "stencil/gpu.cl"),
        steps_(steps),
        out_(out),
        reader_(in, at),
        rule_(edges.mode),
        outside_(edges.value ? convert(in.memory.element(), edges.value) : zero_of(in.memory.element())) {}

  /// The input at `offsets` from `centre`. Axes marked `is_inside` need no border.
  [[nodiscard]] term load(const term& centre, std::span<const term> offsets, std::array<bool, 3> is_inside) const {
    std::array<term, 3> position;
    term within = literal(bool_type(), 1);
    for (std::size_t axis = 0; axis < position.size(); ++axis) {
      const term index = operate(at, "+", member(centre, axis), convert(at, offsets[axis]));
      position[axis] = is_inside[axis] ? index : folded(rule_, index, reader_.extent(axis));
      within = operate(bool_type(), "&", within, equals(index, position[axis]));
    }
    const term value = reader_.at(position);
    return rule_ == border_mode::constant ? sequenced(value, choose(within, value, outside_)) : value;
  }

  [[nodiscard]] term place_of(const triple& numbers) const {
    return compose(
        place, std::array{setting(at, numbers[z_axis]), setting(at, numbers[y_axis]), setting(at, numbers[x_axis])});
  }

  /// `result(centre, is_inner)` becomes `pixel` and `inner`. It reads `before` and `after` pixels along x.
  void describe(const std::function<term(const term&, bool)>& result, std::size_t before, std::size_t after,
                bool needs_inner) {
    description.alias("at", at).alias("place", place);
    description.function("pixel", unary([&](const term& centre) { return result(centre, false); }), place);
    if (!needs_inner) return;
    description.function("inner", unary([&](const term& centre) { return result(centre, true); }), place);
    description.uniform("margin_before", setting(at, before)).uniform("margin_after", setting(at, after));
  }

  /// `results` is the output's span, and takes what `pixel` gives.
  void launch(const sequence& results, const type& computed, bool along_z, bool unrolls) {
    const triple size{out_.axes[z_axis].extent, out_.axes[y_axis].extent, out_.axes[x_axis].extent};
    const auto offset = [&](const term& position) {
      const auto step = [&](std::size_t axis) {
        const std::size_t stride = out_.axes[axis].stride;
        return operate(at, "*", member(position, axis), axis == x_axis ? stride_term(at, stride) : setting(at, stride));
      };
      return operate(at, "+", operate(at, "+", step(z_axis), step(y_axis)), step(x_axis));
    };
    description.output("out", results, computed).function("offset_of", unary(offset), place);
    description.uniform("extents", place_of(size));
    const shape form = steps_.tuned(stencil_tuning, computed.size, out_.size());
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
  static bool is_small(const tensor& in, const tensor& out, const triple& reach) {
    return in.is_small() && out.is_small() && std::ranges::max(reach) < (std::size_t{1} << 29U);
  }

  planner& steps_;
  const tensor& out_;
  tensor_reader reader_;
  border_mode rule_;
  term outside_;
};

void run_function(planner& steps, const filter_job& job, const tensor& out) {
  stencil_kernel kernel(steps, job.in, job.edges, out, job.radius);
  const type& pixel = out.memory.element();
  std::size_t taps = 0;
  const auto result = [&](const term& centre, bool is_inner) {
    return convert(pixel, job.function([&](std::span<const term> offsets) {
      ++taps;
      return kernel.load(centre, offsets,
                         {is_literal_zero(offsets[z_axis]), is_literal_zero(offsets[y_axis]),
                          is_inner || is_literal_zero(offsets[x_axis])});
    }));
  };
  kernel.describe(result, job.radius[x_axis], job.radius[x_axis], kernel.on_cpu);
  kernel.description.define("WEIGHTED", 0).define("THEN_ALONG_X", 0);
  kernel.launch(out.spanned(), pixel, job.radius[z_axis] != 0, taps <= most_unrolled_taps);
}

/// `then` is null, or a sum along x that the CPU's kernel does in the same pass.
void run_weights(planner& steps, const tensor& in, const tensor& out, const border_rule& edges, const weighing& sum,
                 const weighing* then) {
  stencil_kernel kernel(steps, in, edges, out, sum.extents);
  const type& computed = with_lanes_of(in.memory.element(), sum.weights.element());
  const term zero = literal(kernel.at, 0);
  const auto input = [&](const term& position, bool is_inner) {
    return convert(computed, kernel.load(position, std::array{zero, zero, zero}, {false, false, is_inner}));
  };
  kernel.describe(input, sum.anchor[x_axis], sum.extents[x_axis] - 1 - sum.anchor[x_axis],
                  kernel.on_cpu || sum.is_common());

  const bool fixed = !kernel.on_cpu && sum.is_common();
  const auto taps = [&](std::size_t axis) {
    return fixed ? literal(kernel.at, static_cast<std::int64_t>(sum.extents[axis]))
                 : setting(kernel.at, sum.extents[axis]);
  };
  recipe& description = kernel.description;
  description.define("WEIGHTED", 1).define("FIXED", fixed ? 1 : 0).define("THEN_ALONG_X", then != nullptr ? 1 : 0);
  description.input("weights", sum.weights).uniform("anchor", kernel.place_of(sum.anchor));
  description.uniform("taps_z", taps(z_axis)).uniform("taps_y", taps(y_axis)).uniform("taps_x", taps(x_axis));
  if (then != nullptr) {
    description.define("MOST_REACH", most_fused_reach).input("row_weights", then->weights);
    description.uniform("reach", setting(kernel.at, then->anchor[x_axis]));
  }
  const type& pixel = out.memory.element();
  const sequence results =
      transforming(out.spanned(), computed, [&pixel](const term& value) { return quantized(pixel, value); });
  kernel.launch(results, computed, sum.extents[z_axis] > sum.extents[y_axis], true);
}

void run_passes(planner& steps, const tensor& in, const tensor& out, const border_rule& edges,
                std::span<const weighing> passes) {
  const bool fuses = steps.kernels() == family::cpu && passes.size() == 2 &&
                     passes[1].extents[x_axis] == 2 * passes[1].anchor[x_axis] + 1 &&
                     passes[1].anchor[x_axis] <= most_fused_reach;
  if (passes.size() == 1 || fuses) return run_weights(steps, in, out, edges, passes[0], fuses ? &passes[1] : nullptr);
  const type& computed = with_lanes_of(in.memory.element(), passes[0].weights.element());
  const tensor between = tensor::packed(steps.scratch(computed, in.size()), in.extents());
  run_weights(steps, in, between, edges, passes[0], nullptr);
  // A constant border has the value that it had as an input pixel.
  const term outside = edges.value;
  const border_rule same = outside ? border_rule{edges.mode, convert(in.memory.element(), outside)} : edges;
  run_passes(steps, between, out, same, passes.subspan(1));
}

void filter_into(planner& steps, const filter_job& job, const tensor& out) {
  job.function ? run_function(steps, job, out) : run_passes(steps, job.in, out, job.edges, job.passes);
}

}  // namespace

void plan_filter(planner& steps, const filter_job& job) {
  const char* name = job.function ? "stencil" : "weighted sum";
  const auto through_scratch = [&](planner& outer) {
    const tensor between = tensor::packed(outer.scratch(job.out.memory.element(), job.out.size()), job.out.extents());
    outer.choose({{name, [&](planner& inner) { filter_into(inner, job, between); }}});
    plan_map(outer, {between.memory, job.out.elements()});
  };
  steps.choose(
      {{name, [&](planner& inner) { filter_into(inner, job, job.out); }}, {"through scratch", through_scratch}});
}

}  // namespace volley::detail
