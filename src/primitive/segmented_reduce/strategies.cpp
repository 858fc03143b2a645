#include <algorithm>
#include <cstdint>

#include "primitive/map/map.hpp"
#include "primitive/segmented_reduce/segmented_reduce.hpp"
#include "primitive/segmented_reduce/tuning.hpp"

namespace volley::detail {

namespace {

recipe describe_segments(const char* file, const segment_fold_job& job) {
  const type& accumulator = job.in.element();
  const auto is_segment = [&](const term& begin, const term& end) {
    return job.trusted ? literal(bool_type(), 1) : check_segment(begin, end, job.in.size());
  };
  recipe description(file);
  description.uniform("size", job.in.size()).uniform("segments", job.out.size()).uniform("init", job.init);
  description.input("in", job.in).vectorize();
  description.input("offsets", job.offsets).output("out", job.out, accumulator);
  description.function("fold", job.combine, accumulator).function("is_segment", binary(is_segment), index_type());
  description.define("COMMUTATIVE", is_commutative(job.combine, accumulator) ? 1 : 0);
  return description;
}

void fold_segment_spans(planner& steps, const segment_fold_job& job) {
  const bool on_cpu = steps.kernels() == family::cpu;
  const std::size_t path = job.in.size().high() + job.out.size().high();
  shape form = steps.tuned(segmented_reduce_tuning, job.in.element().size, path);
  recipe description = describe_segments(on_cpu ? "segmented_reduce/cpu.cl" : "segmented_reduce/gpu.cl", job);
  if (!on_cpu) {
    form.items = odd_flagged_items(form);
    description.define("ITEMS", form.items);
    if (form.group < 2) return steps.too_large("the groups are too small to fold together");
  }
  const std::size_t groups = std::max(looping_groups(form, steps.device(), path),
                                      on_cpu ? 1 : divide_up(divide_up(path, form.tile()), form.group - 1));
  const storage_ptr partials = steps.scratch(2 * groups * job.in.element().size);
  const storage_ptr notes = steps.scratch(groups * sizeof(std::uint64_t));
  const program built = steps.build(description, form.group);
  const bool finishes = steps.can().progress;
  steps.launch(built, "reduce_segments", groups, {partials, notes, finishes ? steps.zeroed_scratch(4) : nullptr});
  if (!finishes && groups > 1) steps.launch(built, "finish", 1, {partials, notes, static_cast<std::uint32_t>(groups)});
}

void fold_segments_alone(planner& steps, const segment_fold_job& job) {
  recipe description = describe_segments("segmented_reduce/cpu.cl", job);
  const std::size_t groups = steps.lone_group(1, job.in.size().high() + job.out.size().high());
  steps.launch(steps.build(description, 1), "reduce_segments", groups, {storage_ptr(), storage_ptr(), storage_ptr()});
}

void fold_segments_directly(planner& steps, const segment_fold_job& job) {
  steps.choose({{"segmented reduce", [&](planner& inner) { fold_segment_spans(inner, job); }},
                {"segmented reduce in one work-item", [&](planner& inner) { fold_segments_alone(inner, job); }}});
}

void fold_segments_through_scratch(planner& steps, const segment_fold_job& job) {
  segment_fold_job aside = job;
  aside.out = steps.scratch(job.in.element(), job.out.size());
  fold_segments_directly(steps, aside);
  plan_map(steps, {aside.out, job.out});
}

}  // namespace

void plan_reduce_segments(planner& steps, const segment_fold_job& job) {
  steps.choose({{nullptr, [&](planner& inner) { fold_segments_directly(inner, job); }},
                {"through scratch", [&](planner& inner) { fold_segments_through_scratch(inner, job); }}});
}

}  // namespace volley::detail
