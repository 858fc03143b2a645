#include <algorithm>
#include <bit>

#include "primitive/merge/merge.hpp"
#include "primitive/merge/shape.hpp"
#include "primitive/merge_sort/merge_sort.hpp"
#include "primitive/merge_sort/tuning.hpp"
#include "primitive/radix_sort/radix_sort.hpp"
#include "primitive/sort/sort.hpp"

namespace volley::detail {
namespace {

/// Each slice takes a dozen launches, and drivers make the host wait once about a thousand are outstanding.
constexpr std::size_t most_slices = 48;

/// Needs scratch as large as the data.
void sort_at_once(planner& steps, const sort_job& job) {
  const direction order = direction_of(job.less, job.keys.element());
  if (order != direction::unknown) return plan_radix_sort(steps, job.keys, job.values, order, job.is_frugal);
  steps.choose({{nullptr, [&](planner& inner) { plan_sort_by_keys(inner, job); }},
                {nullptr, [&](planner& inner) { plan_merge_sort(inner, job.keys, job.values, job.less); }}});
}

/// Sorts slices for which the spare memory is enough, and merges them in place.
void sort_slices(planner& steps, const sort_job& job) {
  const sequence data = records_of(job.keys, job.values);
  const std::size_t elements = data.size().high();
  const std::size_t element_bytes = job.keys.element().size + (job.values ? job.values->element().size : 0);
  const std::size_t slice = std::bit_floor(std::min(steps.spare_bytes() / 11 * 10 / element_bytes, elements - 1));
  const shape form = merge_shape(steps, merge_sort_tuning, data.element(), elements);
  if (slice <= form.tile() || divide_up(elements, slice) > most_slices) return steps.decline();

  for (std::size_t start = 0; start < elements && !steps.failed(); start += slice) {
    // A slice that starts past a pending end is empty, so its offset needs no clamping.
    const count size = smaller(data.size() - start, slice);
    sort_job part{job.keys.slice(start, size), {}, job.less};
    if (job.values) part.values = job.values->slice(start, size);
    sort_at_once(steps, part);
  }
  plan_merges_in_place(steps, form, data, slice, 2 * slice, order_of_records(job.less, job.values.has_value()));
  steps.restartable();
}

void sort_in_place(planner& steps, const sort_job& job) {
  const sequence data = records_of(job.keys, job.values);
  const binary order = order_of_records(job.less, job.values.has_value());
  const shape form = merge_shape(steps, merge_sort_tuning, data.element(), data.size().high());
  plan_sorted_tiles(steps, form, data, order);
  if (data.size().high() > form.tile()) plan_merges_in_place(steps, form, data, form.tile(), 2 * form.tile(), order);
  steps.restartable();
}

}  // namespace

void plan_sort(planner& steps, const sort_job& job) {
  steps.choose({{nullptr, [&](planner& inner) { sort_at_once(inner, job); }},
                {"slices merged in place", [&](planner& inner) { sort_slices(inner, job); }},
                {"sort in place", [&](planner& inner) { sort_in_place(inner, job); }}});
}

}  // namespace volley::detail
