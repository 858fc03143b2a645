#include "primitive/bisect/bisect.hpp"
#include "primitive/bisect/tuning.hpp"
#include "primitive/map/map.hpp"

namespace volley::detail {
namespace {

/// The samples of a range are this far apart, which is what memory delivers at once.
constexpr std::size_t line_bytes = 64;

recipe describe_bisect(const char* file, const bisect_job& job, const shape& form) {
  const auto& [sorted, values, out, before] = job;
  recipe description(file);
  description.uniform("size", values.size()).uniform("sorted_size", sorted.size());
  description.input("values", values).output("out", out, index_type()).allow_in_place();
  // Read at other positions than the output's, which the offset makes plain to the check for overlaps.
  description.input("sorted", tabulated(sorted.element(), sorted.size(), sorted.origin(),
                                        [&](const term& index) { return job.sorted.load(index); }));
  description.function("before", before, sorted.element(), values.element()).define("ITEMS", form.items);
  return description;
}

void bisect_with_samples(planner& steps, const bisect_job& job) {
  const std::size_t size = job.values.size().high();
  const std::size_t sorted = job.sorted.size().high();
  const std::size_t bytes = std::max(job.sorted.element().size, job.values.element().size);
  const bool is_worthwhile = steps.kernels() != family::cpu && bytes <= line_bytes / 4 && size >= sorted / 16;
  if (!is_worthwhile) return steps.decline();
  const shape form = steps.tuned(bisect_samples_tuning, bytes, size);
  // With fewer values, the further launches cost more than they save.
  if (size < form.tile() * form.per_unit * steps.device().compute_units / 3) return steps.decline();

  const type& at = counter_type(2 * sorted + line_bytes);
  const auto spacing = static_cast<std::size_t>(std::bit_width(line_bytes / job.sorted.element().size) - 1);
  const std::size_t room = std::bit_floor(std::min(4 * form.tile(), steps.local_bytes() / 8 * 7 / bytes));
  recipe description = describe_bisect("bisect/gpu.cl", job, form);
  description.alias("at", at).define("SPACING", spacing).define("ROOM", room);
  const program built = steps.build(description, form.group);

  const std::size_t tiles = divide_up(size, 2 * form.tile());
  const storage_ptr edges = steps.scratch((2 * tiles + 1) * at.size);
  const storage_ptr samples = steps.scratch(((sorted >> spacing) + 1) * job.sorted.element().size);
  steps.prepare(built, "find_edges", divide_up(2 * tiles, form.group), {edges});
  steps.launch(built, "search_near", tiles, {edges});
  steps.prepare(built, "take_samples", looping_groups(form, steps.device(), sorted >> spacing), {edges, samples});
  steps.launch(built, "search_far", looping_groups(form, steps.device(), size), {edges, samples});
}

void bisect_plainly(planner& steps, const bisect_job& job) {
  const std::size_t size = job.values.size().high();
  const shape form = steps.tuned(bisect_tuning, job.values.element().size, size);
  recipe description =
      describe_bisect(steps.kernels() == family::cpu ? "bisect/cpu.cl" : "bisect/gpu_direct.cl", job, form);
  steps.launch(steps.build(description, form.group), "bisect", looping_groups(form, steps.device(), size));
}

void bisect_directly(planner& steps, const bisect_job& job) {
  steps.choose({{"bisect with samples", [&](planner& inner) { bisect_with_samples(inner, job); }},
                {"bisect", [&](planner& inner) { bisect_plainly(inner, job); }}});
}

void bisect_through_scratch(planner& steps, const bisect_job& job) {
  bisect_job aside = job;
  aside.out = steps.scratch(index_type(), job.values.size());
  bisect_directly(steps, aside);
  plan_map(steps, {aside.out, job.out});
}

}  // namespace

void plan_bisect(planner& steps, const bisect_job& job) {
  steps.choose({{nullptr, [&](planner& inner) { bisect_directly(inner, job); }},
                {"through scratch", [&](planner& inner) { bisect_through_scratch(inner, job); }}});
}

}  // namespace volley::detail
