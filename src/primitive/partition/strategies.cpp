
#include "ir/indices.hpp"
#include "primitive/map/map.hpp"
#include "primitive/partition/partition.hpp"
#include "primitive/reduce/reduce.hpp"
#include "primitive/select/select.hpp"
#include "primitive/sort/sort.hpp"

namespace volley::detail {

namespace {

/// Those that pass fill the scratch from its front and the others from its back, so one copy's room holds both.
void partition_by_select(planner& steps, const partition_job& job) {
  const auto& [elements, test, total] = job;
  const count& size = elements.size();
  const sequence both = steps.scratch(elements.element(), size.high());
  plan_select(steps, {with_flags(elements, test), both, reversed(both), total});
  const count passed(cell_value(index_type(), total.array()->memory()), 0, size.high());
  plan_map(steps, {both.first(passed), elements.first(passed)});
  plan_map(steps, {reversed(both).first(size - passed), elements.slice(passed, size - passed)});
}

void partition_by_sort(planner& steps, const partition_job& job) {
  plan_reduce(steps, {transformed(job.elements, index_type(), job.test), index_literal(0), index_plus, job.total});
  const auto passes_first = [test = job.test](const term& left, const term& right) {
    return ordered(test(right), test(left));
  };
  plan_sort(steps, {job.elements, std::nullopt, passes_first});
}

}  // namespace

void plan_partition(planner& steps, const partition_job& job) {
  steps.choose({{"partition", [&](planner& inner) { partition_by_select(inner, job); }},
                {"partition by sorting", [&](planner& inner) { partition_by_sort(inner, job); }}});
}

}  // namespace volley::detail
