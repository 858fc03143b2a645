#include "primitive/cpu_passes.hpp"
#include "primitive/folding.hpp"
#include "primitive/map/chunks.hpp"
#include "primitive/planners.hpp"

namespace volley::detail {

namespace {

const type& value_type_of(const select_job& job) { return *job.in.element().fields[0].of; }

recipe describe_select(const char* file, const select_job& job, const sequence& total) {
  recipe description(file);
  description.uniform("size", job.in.size()).input("in", job.in).output("kept", job.kept, value_type_of(job));
  description.output("total", total, index_type()).define("HAS_REJECTED", job.rejected ? 1 : 0);
  if (job.rejected) description.output("rejected", *job.rejected, value_type_of(job));
  return description;
}

void select_in_one_pass(plan& steps, const select_job& job, const sequence& total) {
  if (steps.kernels() != family::nvidia) return steps.decline();
  const std::size_t size = job.in.size().high();
  const shape form = steps.tuned("select", value_type_of(job).size, size);
  const type& counter = counter_type(size);
  // A tile learns where to write only after every earlier tile has read its own.
  recipe description = describe_select("select/gpu_look_back.cl", job, total);
  description.alias("acc", counter).define("ITEMS", form.items).allow_in_place();
  const std::size_t tiles = divide_up(size, form.tile());
  const tagged_scratch state = look_back_for(steps, tiles, counter);
  steps.launch(steps.build(description, form.group), "select_kept", tiles, {state.memory, state.epoch});
}

void select_spans(plan& steps, const select_job& job, const sequence& total, bool one_group) {
  const bool on_cpu = steps.kernels() == family::cpu;
  const shape form = steps.tuned("select_spans", value_type_of(job).size, job.in.size().high());
  const std::size_t groups = one_group ? 1 : looping_groups(form, steps.device(), job.in.size().high());
  recipe description = describe_select(on_cpu ? "select/cpu.cl" : "select/gpu_spans.cl", job, total);
  if (on_cpu) {
    const auto bypasses = [&](const sequence& out) {
      return bypasses_cache(out, value_type_of(job), job.in.size().high());
    };
    description.define("BYPASS", bypasses(job.kept) && (!job.rejected || bypasses(*job.rejected)) ? 1 : 0);
  } else {
    description.define("ITEMS", odd_flagged_items(form));
  }
  if (groups == 1) description.allow_in_place();
  const std::size_t counted = first_pass_groups(steps, groups);
  const storage_ptr counts = counted > 0 ? steps.scratch(counted * sizeof(std::uint64_t)) : nullptr;
  const program built = steps.build(description, form.group);
  steps.prepare(built, "count_spans", counted, {counts});
  steps.launch(built, "select_kept", groups, {counts});
}

void select_in_parallel(plan& steps, const select_job& job, const sequence& total) {
  steps.choose({{"single-pass select", [&](plan& inner) { select_in_one_pass(inner, job, total); }},
                {"two-pass select", [&](plan& inner) { select_spans(inner, job, total, false); }}});
}

void select_through_scratch(plan& steps, const select_job& job, const sequence& total) {
  const count& size = job.in.size();
  select_job aside{job.in, steps.scratch(value_type_of(job), size)};
  if (job.rejected) aside.rejected = steps.scratch(value_type_of(job), size);
  const sequence counted = steps.scratch(index_type(), 1);
  select_in_parallel(steps, aside, counted);
  const count kept(cell_value(index_type(), counted.array()->memory()), 0, size.high());
  plan_map(steps, aside.kept.first(kept), job.kept.first(kept));
  if (job.rejected) plan_map(steps, aside.rejected->first(size - kept), job.rejected->first(size - kept));
  plan_map(steps, counted, total);
}

}  // namespace

void plan_select(plan& steps, const select_job& job, const sequence& total) {
  steps.choose({{nullptr, [&](plan& inner) { select_in_parallel(inner, job, total); }},
                {"through scratch", [&](plan& inner) { select_through_scratch(inner, job, total); }},
                {"in chunks", [&](plan& inner) { select_in_chunks(inner, job, total, few_chunks); }},
                {"select in one group", [&](plan& inner) { select_spans(inner, job, total, true); }},
                {"in chunks", [&](plan& inner) { select_in_chunks(inner, job, total); }}});
}

}  // namespace volley::detail
