#include "primitive/partition/partition.hpp"

#include "ir/indices.hpp"
#include "primitive/planners.hpp"

namespace volley::detail {

namespace {

/// Those that pass fill the scratch from its front and the others from its back, so one copy's room holds both.
void partition_by_select(plan& steps, const sequence& elements, const unary& test, const sequence& total) {
  const count& size = elements.size();
  const sequence both = steps.scratch(elements.element(), size.high());
  plan_select(steps, {with_flags(elements, test), both, reversed(both)}, total);
  const count passed(cell_value(index_type(), total.array()->memory()), 0, size.high());
  plan_map(steps, both.first(passed), elements.first(passed));
  plan_map(steps, reversed(both).first(size - passed), elements.slice(passed, size - passed));
}

void partition_by_sort(plan& steps, const sequence& elements, const unary& test, const sequence& total) {
  plan_reduce(steps, transformed(elements, index_type(), test), index_literal(0), index_plus, total);
  plan_sort(steps, elements, std::nullopt,
            [&](const term& left, const term& right) { return ordered(test(right), test(left)); });
}

}  // namespace

void plan_partition(plan& steps, const sequence& elements, const unary& test, const sequence& total) {
  steps.choose({{"partition", [&](plan& inner) { partition_by_select(inner, elements, test, total); }},
                {"partition by sorting", [&](plan& inner) { partition_by_sort(inner, elements, test, total); }}});
}

}  // namespace volley::detail
