#include <algorithm>
#include <bit>
#include <cstdint>

#include "primitive/map/map.hpp"
#include "primitive/merge/merge.hpp"
#include "primitive/merge/shape.hpp"
#include "primitive/merge/tuning.hpp"
#include "primitive/merge_sort/tuning.hpp"

namespace volley::detail {
namespace {

void merge_directly(planner& steps, const merge_job& job, bool may_use_table) {
  const type& element = job.first.element();
  const std::size_t elements = std::min(job.out.size().high(), job.first.size().high() + job.second.size().high());
  const shape form = merge_shape(steps, merge_tuning, element, elements);
  const bool serial = steps.kernels() == family::cpu;

  recipe description(serial ? "merge/cpu.cl" : "merge/gpu.cl");
  description.input("first", job.first).input("second", job.second).output("out", job.out, element);
  description.uniform("first_size", job.first.size()).uniform("second_size", job.second.size());
  const program built = build_merge(steps, description, form, element, job.less);
  if (serial) return steps.launch(built, "merge_spans", looping_groups(form, steps.device(), elements));

  const std::size_t tiles = divide_up(elements, form.tile());
  storage_ptr splits;
  if (may_use_table && elements > few_elements(steps, form)) {
    splits = steps.scratch((tiles + 1) * sizeof(std::uint64_t));
    steps.prepare(built, "merge_splits", divide_up(tiles + 1, form.group), {splits});
  }
  steps.launch(built, "merge_tiles", tiles, {splits});
}

void merge_through_scratch(planner& steps, const merge_job& job) {
  const sequence merged = steps.scratch(job.first.element(), job.out.size());
  const merge_job apart{job.first, job.second, merged, job.less};
  steps.choose({{"merge", [&](planner& inner) { merge_directly(inner, apart, true); }}});
  plan_map(steps, {merged, job.out});
}

void merge_in_place(planner& steps, const merge_job& job) {
  const auto& [first, second, out, less] = job;
  if (!merges_in_place(first, second, out)) return steps.decline();
  const shape form = merge_shape(steps, merge_sort_tuning, out.element(), out.size().high());
  const std::size_t period = std::bit_ceil(std::max(out.size().high(), form.tile()));
  plan_merges_in_place(steps, form, out, first.size(), period, less);
}

}  // namespace

bool merges_in_place(const sequence& first, const sequence& second, const sequence& out) {
  return first.from() == out.from() && second.from() == out.from() && first.offset().same_as(out.offset()) &&
         (first.offset() + first.size()).same_as(second.offset());
}

void plan_merge(planner& steps, const merge_job& job) {
  steps.choose({{"merge", [&](planner& inner) { merge_directly(inner, job, true); }},
                {"merge without scratch", [&](planner& inner) { merge_directly(inner, job, false); }},
                {"through scratch", [&](planner& inner) { merge_through_scratch(inner, job); }},
                {"merge in place", [&](planner& inner) { merge_in_place(inner, job); }}});
}

}  // namespace volley::detail
