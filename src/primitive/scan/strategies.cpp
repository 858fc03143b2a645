#include <algorithm>

#include "primitive/cpu_passes.hpp"
#include "primitive/folding.hpp"
#include "primitive/map/chunks.hpp"
#include "primitive/planners.hpp"

namespace volley::detail {

namespace {

/// For the GPU's kernels it also rounds the shape to what kernels/scan/tile.cl needs.
recipe describe_scan(const char* file, const scan_job& job, shape* form) {
  const type& accumulator = job.in.element();
  recipe description(file);
  describe_fold(description, job.in, job.combine);
  description.output("out", job.out, accumulator).allow_in_place();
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

void scan_in_one_pass(plan& steps, const scan_job& job) {
  const type& accumulator = job.in.element();
  if (!passes_between_groups(steps, accumulator)) return steps.decline();
  shape form = steps.tuned("scan", accumulator.size, job.in.size().high());
  recipe description = describe_scan("scan/gpu_look_back.cl", job, &form);
  const std::size_t tiles = divide_up(job.in.size().high(), form.tile());
  const tagged_scratch state = look_back_for(steps, tiles, accumulator);
  steps.launch(steps.build(description, form.group), "scan", tiles, {state.memory, state.epoch});
}

void scan_spans(plan& steps, const scan_job& job, bool one_group) {
  const type& accumulator = job.in.element();
  const bool on_cpu = steps.kernels() == family::cpu;
  shape form = steps.tuned("scan_spans", accumulator.size, job.in.size().high());
  recipe description = describe_scan(on_cpu ? "scan/cpu.cl" : "scan/gpu_spans.cl", job, on_cpu ? nullptr : &form);
  if (on_cpu) {
    description.define("ROUNDS", accumulator.holds_floats() ? 1 : 0);
    description.define("BYPASS", bypasses_cache(job.out, accumulator, job.in.size().high()) ? 1 : 0);
  }
  const std::size_t groups = one_group ? 1 : looping_groups(form, steps.device(), job.in.size().high());
  const std::size_t folds = first_pass_groups(steps, groups);
  const storage_ptr partials = folds > 0 ? steps.scratch(folds * accumulator.size) : nullptr;
  const program built = steps.build(description, form.group);
  steps.prepare(built, "fold_spans", folds, {partials});
  steps.launch(built, "scan", groups, {partials});
}

void scan_directly(plan& steps, const scan_job& job) {
  steps.choose({{"single-pass scan", [&](plan& inner) { scan_in_one_pass(inner, job); }},
                {"two-pass scan", [&](plan& inner) { scan_spans(inner, job, false); }},
                {"scan in one group", [&](plan& inner) { scan_spans(inner, job, true); }}});
}

void scan_through_scratch(plan& steps, const scan_job& job) {
  scan_job from_copy = job;
  from_copy.in = steps.scratch(job.in.element(), job.in.size());
  plan_map(steps, job.in, from_copy.in);
  scan_directly(steps, from_copy);
}

}  // namespace

void plan_scan(plan& steps, const scan_job& job) {
  steps.choose({{nullptr, [&](plan& inner) { scan_directly(inner, job); }},
                {"through scratch", [&](plan& inner) { scan_through_scratch(inner, job); }},
                {"in chunks", [&](plan& inner) { scan_in_chunks(inner, job); }},
                {"moved into place", [&](plan& inner) { scan_after_move(inner, job); }}});
}

}  // namespace volley::detail
