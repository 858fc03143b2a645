
#include <algorithm>
#include <cstdint>

#include "primitive/merge/shape.hpp"
#include "primitive/merge_sort/merge_sort.hpp"
#include "primitive/merge_sort/tuning.hpp"

namespace volley::detail {
namespace {

/// Whether so few tiles are left to merge that searching them all costs less than the launches that it saves.
bool is_ranked(const planner& steps, const shape& form, const sequence& data) {
  return steps.kernels() != family::cpu && data.element().size <= 16 &&
         data.size().high() <= std::min({std::size_t{1} << 16, 32 * form.tile(), few_elements(steps, form)});
}

program build_pass(planner& steps, const shape& form, const sequence& in, const sequence& out, const binary& less) {
  recipe description(steps.kernels() == family::cpu ? "merge_sort/cpu.cl" : "merge_sort/gpu.cl");
  description.input("in", in).output("out", out, in.element()).uniform("size", in.size()).allow_in_place();
  description.define("RANKED", is_ranked(steps, form, in) ? 1 : 0);
  return build_merge(steps, description, form, in.element(), less);
}

void sort_tiles(planner& steps, const program& built, const shape& form, std::size_t elements) {
  const std::size_t tiles_per_group = steps.kernels() == family::cpu ? 2 : 1;
  steps.launch(built, "sort_tiles", divide_up(elements, tiles_per_group * form.tile()));
}

/// Passes go back and forth between the data and scratch of the same layout, starting where the last ends in the data.
void sort_through_scratch(planner& steps, const sequence& keys, const std::optional<sequence>& values,
                          const binary& less) {
  const sequence data = records_of(keys, values);
  const binary order = order_of_records(less, values.has_value());
  const std::size_t elements = data.size().high();
  const shape form = merge_shape(steps, merge_sort_tuning, data.element(), elements);
  const std::size_t tiles = divide_up(elements, form.tile());
  steps.restartable();
  if (tiles == 1) return plan_sorted_tiles(steps, form, data, order);

  std::optional<sequence> spare_values;
  if (values) spare_values = steps.scratch(values->element(), data.size());
  const sequence spare = records_of(steps.scratch(keys.element(), data.size()), spare_values);

  const bool serial = steps.kernels() == family::cpu;
  const std::size_t levels_per_pass = serial ? 1 : log2_up(merged_ways);
  const bool ranked = is_ranked(steps, form, data);
  const std::size_t passes = ranked ? 1 : divide_up(log2_up(tiles), levels_per_pass);
  const program outward = build_pass(steps, form, data, spare, order);
  const program homeward = build_pass(steps, form, spare, data, order);
  sort_tiles(steps, passes % 2 == 1 ? outward : build_pass(steps, form, data, data, order), form, elements);
  if (ranked) return steps.launch(homeward, "merge_by_rank", divide_up(elements, form.group / merged_ways));

  // A pending size may be far below its bound, and then launches are all that the sort costs.
  const std::uint64_t few = few_elements(steps, form) * (data.size().known() ? 1 : 2);
  const bool tabled = !serial && elements > few;
  const storage_ptr ends = tabled ? steps.scratch(tiles * merged_ways * sizeof(std::uint64_t)) : nullptr;
  for (std::size_t done = 0; done < passes; ++done) {
    const program& pass = (passes - done) % 2 == 1 ? homeward : outward;
    const auto level = static_cast<std::uint32_t>(done * levels_per_pass);
    if (serial) {
      steps.launch(pass, "merge_pairs", looping_groups(form, steps.device(), elements), {level});
    } else {
      if (tabled) steps.prepare(pass, "find_ends", divide_up(tiles, form.group), {level, few, ends});
      steps.launch(pass, "merge_ways", tiles, {level, few, ends});
    }
  }
}

}  // namespace

void plan_sorted_tiles(planner& steps, const shape& form, const sequence& data, const binary& less) {
  sort_tiles(steps, build_pass(steps, form, data, data, less), form, data.size().high());
}

void plan_merge_sort(planner& steps, const sequence& keys, const std::optional<sequence>& values, const binary& less) {
  steps.choose({{"merge sort", [&](planner& inner) { sort_through_scratch(inner, keys, values, less); }}});
}

}  // namespace volley::detail
