
#include <algorithm>

#include "primitive/set_operation/set_operation.hpp"
#include "primitive/set_operation/tuning.hpp"

namespace volley::detail {

namespace {

recipe describe_walk(const char* file, const set_job& job) {
  const type& element = job.first.element();
  recipe description(file);
  description.uniform("left_size", job.first.size()).uniform("right_size", job.second.size());
  description.input("left", job.first).input("right", job.second).alias("value", element);
  description.function("less", job.less, element).uniform("most", job.most);
  description.output("out", job.out.value_or(discarding()), element).output("total", job.total, index_type());
  return description;
}

void walk_spans(planner& steps, const set_job& job) {
  const std::size_t size = job.first.size().high() + job.second.size().high();
  const bool on_cpu = steps.kernels() == family::cpu;
  shape form = steps.tuned(set_tuning, job.first.element().size, size);
  recipe description = describe_walk(on_cpu ? "set_operation/cpu.cl" : "set_operation/gpu.cl", job);
  if (!on_cpu) {
    form.items = std::clamp<std::size_t>(odd_items(form.items), 3, 29);
    description.define("ITEMS", form.items);
  }
  const program built = steps.build(description, form.group);
  storage_ptr cuts;
  if (!on_cpu) {
    const std::size_t cut_count = divide_up(size, form.tile() - 1) + 1;
    cuts = steps.scratch(cut_count * 2 * sizeof(std::uint64_t));
    steps.prepare(built, "cut_tiles", divide_up(cut_count, form.group), {cuts});
  }
  // The last span to be stored needs no count. With no output that is an empty one after the others.
  const auto spans = static_cast<std::uint32_t>(looping_groups(form, steps.device(), size));
  const std::uint32_t first_stored = job.out || spans == 1 ? 0 : spans;
  const std::uint32_t stored = job.out ? spans : 1;
  const storage_ptr counts = spans > 1 ? steps.scratch(spans * sizeof(std::uint64_t)) : nullptr;
  steps.prepare(built, "count_spans", first_stored + stored - 1, {counts, cuts, job.keeps, spans});
  steps.launch(built, "store_spans", stored, {counts, cuts, job.keeps, spans, first_stored});
}

void walk_alone(planner& steps, const set_job& job) {
  recipe description = describe_walk("set_operation/cpu.cl", job);
  const std::size_t groups = steps.lone_group(1, job.first.size().high() + job.second.size().high());
  steps.launch(steps.build(description, 1), "store_spans", groups, {storage_ptr(), storage_ptr(), job.keeps, 1U, 0U});
}

}  // namespace

void plan_set_operation(planner& steps, const set_job& job) {
  steps.choose({{"two-pass set operation", [&](planner& inner) { walk_spans(inner, job); }},
                {"set operation in one work-item", [&](planner& inner) { walk_alone(inner, job); }}});
}

}  // namespace volley::detail
