
#include "primitive/cpu_passes.hpp"
#include "primitive/folding.hpp"
#include "primitive/map/buffered.hpp"
#include "primitive/map/map.hpp"
#include "primitive/select/select.hpp"
#include "primitive/select/tuning.hpp"

namespace volley::detail {

namespace {

/// More chunks than these are so small that a single work-group is faster than their launches.
constexpr std::size_t few_chunks = 1024;

recipe describe_select(const char* file, const select_job& job) {
  recipe description(file);
  description.uniform("size", job.in.size()).input("in", job.in).output("kept", job.kept, value_type_of(job));
  description.output("total", job.total, index_type()).define("HAS_REJECTED", job.rejected ? 1 : 0);
  if (job.rejected) description.output("rejected", *job.rejected, value_type_of(job));
  return description;
}

void allow_in_place(recipe& description, const select_job& job) {
  job.compacts_runs ? description.allow_overlap() : description.allow_in_place();
}

void select_tiles(planner& steps, const select_job& job, bool one_group) {
  const std::size_t size = steps.size_class(job.in.size());
  shape form = steps.tuned(select_tuning, value_type_of(job).size, size);
  if (steps.can().width == 0) form.items = odd_flagged_items(form);
  recipe description = describe_select("select/gpu.cl", job);
  description.define("ITEMS", form.items).define("ALONE", one_group ? 1 : 0);
  // A tile learns where to write only after every earlier tile has read its own, unless another group has stood in.
  if (steps.can().progress || one_group) allow_in_place(description, job);
  if (one_group) {
    const std::size_t groups = steps.lone_group(form.group, size);
    return steps.launch(steps.build(description, form.group), "select_kept", groups);
  }
  launch_looking_back(steps, description.alias("acc", counter_type(size)), "select_kept", form, size);
}

void select_spans(planner& steps, const select_job& job, bool one_group) {
  const std::size_t size = steps.size_class(job.in.size());
  const shape form = steps.tuned(select_tuning, value_type_of(job).size, size);
  const std::size_t groups = one_group ? steps.lone_group(1, size) : looping_groups(form, steps.device(), size);
  recipe description = describe_select("select/cpu.cl", job);
  const auto bypasses = [&](const sequence& out) { return bypasses_cache(out, value_type_of(job), size); };
  description.define("BYPASS", bypasses(job.kept) && (!job.rejected || bypasses(*job.rejected)) ? 1 : 0);
  if (groups == 1) allow_in_place(description, job);
  const std::size_t counted = first_pass_groups(steps, groups);
  const storage_ptr counts = counted > 0 ? steps.scratch(counted * sizeof(std::uint64_t)) : nullptr;
  const program built = steps.build(description, 1);
  steps.prepare(built, "count_spans", counted, {counts});
  steps.launch(built, "select_kept", groups, {counts});
}

void select_directly(planner& steps, const select_job& job, bool one_group) {
  steps.kernels() == family::cpu ? select_spans(steps, job, one_group) : select_tiles(steps, job, one_group);
}

void select_in_parallel(planner& steps, const select_job& job) {
  steps.choose({{"select", [&](planner& inner) { select_directly(inner, job, false); }}});
}

void select_through_scratch(planner& steps, const select_job& job) {
  const count& size = job.in.size();
  select_job aside{job.in, steps.scratch(value_type_of(job), size)};
  if (job.rejected) aside.rejected = steps.scratch(value_type_of(job), size);
  aside.total = steps.scratch(index_type(), 1);
  select_in_parallel(steps, aside);
  const count kept(cell_value(index_type(), aside.total.array()->memory()), 0, size.high());
  plan_map(steps, {aside.kept.first(kept), job.kept.first(kept)});
  if (job.rejected) plan_map(steps, {aside.rejected->first(size - kept), job.rejected->first(size - kept)});
  plan_map(steps, {aside.total, job.total});
}

void select_in_chunks(planner& steps, const select_job& job, std::size_t most_chunks) {
  plan_buffered(steps, {job.in, {&job.kept, if_given(job.rejected)}, {walk::forwards}, &index_type(), most_chunks},
                [&](const chunk& part) { plan_select(steps, chunk_of(job, part)); });
}

void select_in_slices(planner& steps, const select_job& job) {
  plan_slices(steps, {job.in, {&job.kept, if_given(job.rejected)}, &index_type()},
              [&](const chunk& part) { plan_select(steps, chunk_of(job, part)); });
}

}  // namespace

void plan_select(planner& steps, const select_job& job) {
  steps.choose({{nullptr, [&](planner& inner) { select_in_parallel(inner, job); }},
                {"through scratch", [&](planner& inner) { select_through_scratch(inner, job); }},
                {"in chunks", [&](planner& inner) { select_in_chunks(inner, job, few_chunks); }},
                {"select in one group", [&](planner& inner) { select_directly(inner, job, true); }},
                {"in slices", [&](planner& inner) { select_in_slices(inner, job); }},
                {"in chunks", [&](planner& inner) { select_in_chunks(inner, job, most_planned_chunks); }}});
}

}  // namespace volley::detail
