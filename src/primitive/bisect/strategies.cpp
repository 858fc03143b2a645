#include "primitive/bisect/bisect.hpp"
#include "primitive/bisect/tuning.hpp"
#include "primitive/map/map.hpp"

namespace volley::detail {
namespace {

void bisect_directly(planner& steps, const bisect_job& job) {
  const auto& [sorted, values, out, before] = job;
  const shape form = steps.tuned(bisect_tuning, values.element().size, values.size().high());
  const std::size_t groups = looping_groups(form, steps.device(), values.size().high());
  recipe description("bisect/any.cl");
  description.uniform("size", values.size()).uniform("sorted_size", sorted.size());
  description.input("values", values).output("out", out, index_type()).allow_in_place();
  // Read at other positions than the output's, which the offset makes plain to the check for overlaps.
  description.input("sorted", tabulated(sorted.element(), sorted.size(), sorted.origin(),
                                        [&](const term& index) { return job.sorted.load(index); }));
  description.function("before", before, sorted.element(), values.element()).define("ITEMS", form.items);
  steps.launch(steps.build(description, form.group), "bisect", groups);
}

void bisect_through_scratch(planner& steps, const bisect_job& job) {
  bisect_job aside = job;
  aside.out = steps.scratch(index_type(), job.values.size());
  steps.choose({{"bisect", [&](planner& inner) { bisect_directly(inner, aside); }}});
  plan_map(steps, {aside.out, job.out});
}

}  // namespace

void plan_bisect(planner& steps, const bisect_job& job) {
  steps.choose({{"bisect", [&](planner& inner) { bisect_directly(inner, job); }},
                {"through scratch", [&](planner& inner) { bisect_through_scratch(inner, job); }}});
}

}  // namespace volley::detail
