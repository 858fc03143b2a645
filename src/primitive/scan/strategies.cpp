#include <algorithm>

#include "primitive/cpu_passes.hpp"
#include "primitive/folding.hpp"
#include "primitive/map/buffered.hpp"
#include "primitive/map/map.hpp"
#include "primitive/scan/scan.hpp"
#include "primitive/scan/tuning.hpp"
#include "primitive/slices.hpp"

namespace volley::detail {

namespace {

/// For the GPU's kernels it also rounds the shape to what kernels/scan/tile.cl needs.
recipe describe_scan(const char* file, const scan_job& job, shape* form) {
  const type& accumulator = job.in.element();
  recipe description(file);
  describe_fold(description, job.in, job.combine);
  description.output("out", job.out, accumulator);
  if (form != nullptr) {
    // Local memory is read in words of 16 bytes, so it is those whose number must be odd.
    const std::size_t word = 16 % accumulator.size == 0 ? 16 / accumulator.size : 1;
    const std::size_t step = std::max(word, description.vectorize());
    form->items = odd_items(std::max(form->items / step, std::size_t{1})) * step;
    description.define("ITEMS", form->items).define("WORD", word);
  }
  description.define("EXCLUSIVE", job.exclusive ? 1 : 0)
      .define("HAS_INIT", job.init ? 1 : 0)
      .define("HAS_TOTAL", job.total ? 1 : 0);
  if (job.init) description.uniform("init", job.init);
  if (job.total) description.output("total", *job.total, accumulator);
  return description;
}

void scan_in_one_pass(planner& steps, const scan_job& job) {
  const type& accumulator = job.in.element();
  if (!passes_between_groups(steps, accumulator)) return steps.decline();
  const std::size_t size = steps.size_class(job.in.size());
  shape form = steps.tuned(scan_tuning, accumulator.size, size);
  recipe description = describe_scan("scan/gpu_look_back.cl", job, &form);
  // Without progress, a group may read another's tile again.
  if (steps.can().progress) description.allow_in_place();
  launch_looking_back(steps, description, "scan", form, size);
}

void scan_spans(planner& steps, const scan_job& job, bool one_group) {
  const type& accumulator = job.in.element();
  const bool on_cpu = steps.kernels() == family::cpu;
  const std::size_t size = steps.size_class(job.in.size());
  shape form = steps.tuned(scan_spans_tuning, accumulator.size, size);
  recipe description = describe_scan(on_cpu ? "scan/cpu.cl" : "scan/gpu_spans.cl", job, on_cpu ? nullptr : &form);
  description.allow_in_place();
  if (on_cpu) {
    description.define("ROUNDS", accumulator.holds_floats() ? 1 : 0);
    description.define("BYPASS", bypasses_cache(job.out, accumulator, size) ? 1 : 0);
  }
  const std::size_t groups =
      one_group ? steps.lone_group(form.group, size) : looping_groups(form, steps.device(), size);
  const std::size_t folds = first_pass_groups(steps, groups);
  const storage_ptr partials = folds > 0 ? steps.scratch(folds * accumulator.size) : nullptr;
  const program built = steps.build(description, form.group);
  steps.prepare(built, "fold_spans", folds, {partials});
  steps.launch(built, "scan", groups, {partials});
}

void scan_directly(planner& steps, const scan_job& job) {
  const auto in_slices = [&](planner& inner) {
    plan_slices(inner, {job.in, {&job.out}, &job.in.element()},
                [&](const chunk& part) { scan_directly(inner, chunk_of(job, part)); });
  };
  steps.choose({{"single-pass scan", [&](planner& inner) { scan_in_one_pass(inner, job); }},
                {"two-pass scan", [&](planner& inner) { scan_spans(inner, job, false); }},
                {"scan in one group", [&](planner& inner) { scan_spans(inner, job, true); }},
                {"in slices", in_slices}});
}

void scan_through_scratch(planner& steps, const scan_job& job) {
  scan_job from_copy = job;
  from_copy.in = steps.scratch(job.in.element(), job.in.size());
  plan_map(steps, {job.in, from_copy.in});
  scan_directly(steps, from_copy);
}

void scan_in_chunks(planner& steps, const scan_job& job) {
  plan_buffered(steps, {job.in, {&job.out}, {walk::forwards}, &job.in.element()},
                [&](const chunk& part) { plan_scan(steps, chunk_of(job, part)); });
}

/// A scan cannot walk backwards, but a map can: this moves the input to the output, and scans it there.
void scan_after_move(planner& steps, const scan_job& job) {
  const bool holds_input = job.out.array() != nullptr && &job.out.element() == &job.in.element();
  // The scan below has the very same sequence on both sides, and so does not come here again.
  const bool has_moved = job.in.from() == job.out.from() && job.in.offset().same_as(job.out.offset());
  if (!holds_input || has_moved || !overlaps(job.in, job.out)) return steps.decline();
  scan_job in_place = job;
  in_place.in = job.out;
  plan_map(steps, {job.in, job.out});
  plan_scan(steps, in_place);
}

}  // namespace

void plan_scan(planner& steps, const scan_job& job) {
  steps.choose({{nullptr, [&](planner& inner) { scan_directly(inner, job); }},
                {"through scratch", [&](planner& inner) { scan_through_scratch(inner, job); }},
                {"in chunks", [&](planner& inner) { scan_in_chunks(inner, job); }},
                {"moved into place", [&](planner& inner) { scan_after_move(inner, job); }}});
}

}  // namespace volley::detail
