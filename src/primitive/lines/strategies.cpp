#include <algorithm>
#include <array>
#include <bit>

#include "primitive/lines/lines.hpp"
#include "primitive/lines/tuning.hpp"
#include "primitive/map/map.hpp"
#include "primitive/scan/run_states.hpp"
#include "primitive/scan/scan.hpp"
#include "primitive/sort/sort.hpp"
#include "primitive/tensors.hpp"

namespace volley::detail {

namespace {

/// A work-item that shares a line has at least this many elements, and at most that many: a longer chain of float sums
/// loses too many digits.
constexpr std::size_t shortest_part = 32;
constexpr std::size_t longest_part = 4096;
constexpr std::size_t warp_lanes = 32;
constexpr std::size_t cpu_block_bytes = 8192;
/// Fewer lines than this, if they are long, keep too few work-items busy for a scan.
constexpr std::size_t enough_lines = 1024;

/// One launch of the kernel that folds or scans lines, each in `parts` parts.
class sweep {
 public:
  sweep(planner& steps, const tensor& in, std::size_t axis, const binary& combine, std::span<const tuning> rows)
      : steps_(steps),
        in_(in),
        starts_(starts_of(in, axis)),
        line_(in.axes[axis]),
        on_cpu_(steps.kernels() == family::cpu),
        along_(in.fastest_axis() == axis),
        form_(steps.tuned(rows, in.memory.element().size, in.size())),
        description(on_cpu_ ? "lines/cpu.cl" : "lines/gpu.cl") {
    description.input("in", in.spanned()).function("combine", combine, in.memory.element());
  }

  [[nodiscard]] std::size_t lines() const { return starts_.size(); }

  /// Enough to fill the device. None is empty.
  [[nodiscard]] std::size_t best_parts() const {
    if (line_.extent <= 2 * shortest_part) return 1;
    const std::size_t filling = std::min(filling_parts(), line_.extent / shortest_part);
    return divide_up(line_.extent, std::min(divide_up(line_.extent, std::max<std::size_t>(filling, 1)), longest_part));
  }

  /// How many work-items of a group take turns at a line that is scanned.
  [[nodiscard]] std::size_t scanning_parts() const {
    return sharers(std::clamp<std::size_t>(filling_parts(), 1, divide_up(line_.extent, form_.items)), false);
  }

  /// How many parts of a line one group folds. It keeps a warp's worth of neighbouring elements together.
  [[nodiscard]] std::size_t sharers(std::size_t parts, bool may_reorder) const {
    const std::size_t most =
        along_ && may_reorder ? std::min(form_.group, warp_lanes) : divide_up(form_.group, warp_lanes);
    return std::min(std::bit_ceil(parts), most);
  }

  void launch(std::size_t parts, bool may_reorder, bool is_small) {
    const type& at = !on_cpu_ && is_small ? unsigned_type(4) : index_type();
    const std::uint32_t interleaved = along_ && may_reorder ? 1 : 0;
    description.alias("at", at).function("in_line", offsets_in(starts_), index_type());
    description.uniform("lines", setting(at, lines())).uniform("parts", setting(at, parts));
    description.uniform("length", setting(at, line_.extent)).uniform("stride", stride_term(at, line_.stride));
    description.uniform("each", setting(at, divide_up(line_.extent, parts)))
        .uniform("interleaved", setting(unsigned_type(4), interleaved));
    if (!on_cpu_) {
      const std::size_t shared = sharers(parts, may_reorder);
      description.define("ITEMS", form_.items).uniform("sharers", setting(unsigned_type(4), shared));
      const std::size_t groups = divide_up(lines(), form_.group / shared) * divide_up(parts, shared);
      return steps_.launch(steps_.build(description, form_.group), "sweep", groups);
    }
    // Lines that run along the fastest axis lie far apart, and only a few can share the cache.
    const std::size_t block = std::max<std::size_t>(cpu_block_bytes / in_.memory.element().size, 1);
    description.define("BLOCK", along_ && interleaved == 0 ? std::min<std::size_t>(block, 4) : block);
    description.uniform("width", index_setting(starts_.axes.back().extent))
        .uniform("gap", stride_term(at, starts_.axes.back().stride));
    const std::size_t groups = std::min(looping_groups(form_, steps_.device(), in_.size()), lines() * parts);
    steps_.launch(steps_.build(description, 1), "sweep", groups);
  }

 private:
  [[nodiscard]] std::size_t filling_parts() const {
    return on_cpu_ ? 1 : std::bit_floor(form_.group * form_.per_unit * steps_.device().compute_units / lines());
  }

  planner& steps_;
  const tensor& in_;
  tensor starts_;
  dimension line_;
  bool on_cpu_;
  bool along_;
  shape form_;

 public:
  recipe description;
};

/// Launches kernels/lines/gpu_rows.cl, whose recipe has its output, or declines. `views` are the input and a scan's
/// output. Their lines must be many and long, and made of whole vectors.
void sweep_rows(planner& steps, recipe& description, std::initializer_list<tensor> views, std::size_t axis,
                const binary& combine, std::span<const tuning> rows) {
  if (steps.kernels() == family::cpu) return steps.decline();
  const tensor& in = *views.begin();
  const type& accumulator = in.memory.element();
  const std::size_t length = in.axes[axis].extent;
  const std::size_t lines = in.size() / length;
  const shape form = steps.tuned(rows, accumulator.size, in.size());
  const std::size_t run = description.input("in", in.spanned()).vectorize();
  const auto has_whole_runs = [&](const tensor& view) {
    const auto is_aligned = [&](const dimension& each) { return each.extent == 1 || each.stride % run == 0; };
    return view.axes[axis].stride == 1 && std::ranges::all_of(view.without(axis).axes, is_aligned);
  };
  if (run == 1 || length % run != 0 || !std::ranges::all_of(views, has_whole_runs) || length < form.group * run ||
      length > form.group * longest_part || lines < form.per_unit * steps.device().compute_units)
    return steps.decline();
  description.alias("acc", accumulator).function("combine", combine, accumulator);
  description.function("in_line", offsets_in(starts_of(in, axis)), index_type());
  description.uniform("length", index_setting(length)).define("ITEMS", divide_up(form.items, run) * run);
  steps.launch(steps.build(description, form.group), "sweep_rows", lines);
}

void reduce_rows(planner& steps, const line_fold_job& job) {
  const auto& [in, axis, out, combine] = job;
  if (!is_commutative(combine, in.memory.element())) return steps.decline();
  recipe description("lines/gpu_rows.cl");
  description.define("SCAN", 0).output("out", out, in.memory.element());
  sweep_rows(steps, description, {in}, axis, combine, reduce_rows_tuning);
}

void scan_rows(planner& steps, const line_scan_job& job) {
  const auto& [in, axis, out, combine] = job;
  recipe description("lines/gpu_rows.cl");
  description.define("SCAN", 1).output("out", out.spanned(), in.memory.element());
  description.function("out_line", offsets_in(starts_of(out, axis)), index_type());
  if (in.axes == out.axes) description.allow_in_place();
  sweep_rows(steps, description, {in, out}, axis, combine, scan_rows_tuning);
}

void reduce_lines(planner& steps, const line_fold_job& job, bool may_split) {
  const auto& [in, axis, out, combine] = job;
  const type& accumulator = in.memory.element();
  sweep pass(steps, in, axis, combine, reduce_lines_tuning);
  const std::size_t parts = may_split ? pass.best_parts() : 1;
  const bool may_reorder = is_commutative(combine, accumulator);
  const std::size_t left = divide_up(parts, pass.sharers(parts, may_reorder));
  const sequence results = left > 1 ? steps.scratch(accumulator, left * pass.lines()) : out;
  pass.description.define("SCAN", 0).output("out", results, accumulator);
  pass.launch(parts, may_reorder, in.is_small());
  if (left > 1) plan_reduce_lines(steps, {tensor::packed(results, std::array{left, pass.lines()}), 0, out, combine});
}

void scan_side_by_side(planner& steps, const line_scan_job& job) {
  const auto& [in, axis, out, combine] = job;
  sweep pass(steps, in, axis, combine, scan_lines_tuning);
  const bool is_long = in.axes[axis].extent > longest_part;
  const bool is_scattered = steps.kernels() != family::cpu && in.fastest_axis() == axis;
  if (is_scattered || (is_long && pass.lines() < enough_lines)) return steps.decline();
  const bool is_small = in.is_small() && out.is_small();
  const type& at = is_small && steps.kernels() != family::cpu ? unsigned_type(4) : index_type();
  const tensor starts = starts_of(out, axis);
  pass.description.define("SCAN", 1)
      .output("out", out.spanned(), in.memory.element())
      .function("out_line", offsets_in(starts), index_type())
      .uniform("out_stride", stride_term(at, out.axes[axis].stride))
      .uniform("out_gap", stride_term(at, starts.axes.back().stride));
  if (in.axes == out.axes) pass.description.allow_in_place();
  pass.launch(pass.scanning_parts(), false, is_small);
}

/// One scan of all lines, end to end.
void scan_end_to_end(planner& steps, const line_scan_job& job) {
  const auto& [in, axis, out, combine] = job;
  const tensor lined = in.with_last(axis);
  const term last = index_setting(in.axes[axis].extent - 1);
  const sequence ends = tabulated(bool_type(), in.size(), {}, [&](const term& index) {
    return equals(convert(index_type(), lined.position_at(index).back()), last);
  });
  plan_scan(steps, restarting_after(ends, {lined.elements(), out.with_last(axis).elements(), combine}));
}

}  // namespace

void plan_reduce_lines(planner& steps, const line_fold_job& job) {
  const auto through_scratch = [&](planner& inner) {
    line_fold_job aside = job;
    aside.out = inner.scratch(job.in.memory.element(), job.out.size());
    reduce_lines(inner, aside, false);
    plan_map(inner, {aside.out, job.out});
  };
  steps.choose({{"reduce rows", [&](planner& inner) { reduce_rows(inner, job); }},
                {"reduce lines", [&](planner& inner) { reduce_lines(inner, job, true); }},
                {"reduce whole lines", [&](planner& inner) { reduce_lines(inner, job, false); }},
                {"through scratch", through_scratch}});
}

void plan_scan_lines(planner& steps, const line_scan_job& job) {
  steps.choose({{"scan rows", [&](planner& inner) { scan_rows(inner, job); }},
                {"scan lines side by side", [&](planner& inner) { scan_side_by_side(inner, job); }},
                {nullptr, [&](planner& inner) { scan_end_to_end(inner, job); }}});
}

// Sorts all elements, and then, stably, by the line that each came from: two radix sorts where the order allows it.
void plan_sort_lines(planner& steps, const line_sort_job& job) {
  const std::size_t size = job.data.size();
  const sequence lined = job.data.with_last(job.axis).elements();
  const std::size_t length = job.data.axes[job.axis].extent;
  const type& number = size / length <= (std::size_t{1} << 32U) ? unsigned_type(4) : index_type();
  const sequence values = steps.scratch(lined.element(), size);
  const sequence lines = steps.scratch(number, size);
  plan_map(steps, {lined, values});
  plan_map(steps,
           {tabulated(number, size, {}, [=](const term& index) { return divided(index, length, size); }), lines});
  plan_sort(steps, {values, lines, job.less});
  plan_sort(steps, {lines, values, ordered});
  plan_map(steps, {values, lined});
}

}  // namespace volley::detail
