#include <algorithm>

#include "ir/indices.hpp"
#include "primitive/expand/expand.hpp"
#include "primitive/expand/tuning.hpp"
#include "primitive/map/map.hpp"
#include "primitive/scan/scan.hpp"

namespace volley::detail {

namespace {

/// With these tiles the scratch is that of a few results.
constexpr std::size_t few_tiles = 32;
/// kernels/expand/cpu.cl sums a tile's counts in halves.
constexpr std::size_t most_tile_rows = std::size_t{1} << 30U;

term add_counts(const term& left, const term& right) {
  return minimum(index_plus(left, right), index_literal(most_counted));
}

void expand_tiles(planner& steps, const expand_job& job, bool in_few_tiles) {
  const auto& [counts, make, out, start] = job;
  const std::size_t rows = counts.size().high();
  const bool on_cpu = in_few_tiles || steps.kernels() == family::cpu;
  shape form = in_few_tiles ? shape{1, std::clamp<std::size_t>(divide_up(rows, few_tiles), 1, most_tile_rows), 1}
                            : steps.tuned(expand_tuning, sizeof(std::uint64_t), rows);
  if (in_few_tiles) steps.lone_group(1, form.items);
  if (!on_cpu) form.items = odd_items(form.items);
  const std::uint64_t tiles = std::max<std::size_t>(divide_up(rows, form.tile()), 1);
  const sequence ends = steps.scratch(index_type(), tiles);

  const sequence elements = out.elements.value_or(discarding().first(0));
  const std::size_t room = elements.size().high();
  recipe description(on_cpu ? "expand/cpu.cl" : "expand/gpu.cl");
  description.uniform("size", counts.size()).input("counts", counts).input("ends", ends.scattered());
  description.uniform("tile_rows",
                      on_cpu ? index_setting(form.tile()) : index_literal(static_cast<std::int64_t>(form.tile())));
  description.uniform("start", start ? count(start, 0, unbounded) : count(0)).uniform("room", elements.size());
  const auto made = [&](const term& row, const term& rank) {
    return out.elements ? convert(elements.element(), make(row, rank)) : zero_of(elements.element());
  };
  description.function("make", binary(made), index_type()).output("out", elements.scattered(), elements.element());
  description.output("total", out.total, index_type());
  if (!on_cpu) description.define("ITEMS", form.items).alias("at", counter_type(2 * room + 8 * form.group));
  const program built = steps.build(description, form.group);

  steps.prepare(built, "sum_tiles", on_cpu ? looping_groups(form, steps.device(), rows) : tiles,
                {ends.array()->memory(), tiles});
  plan_scan(steps, {ends, ends, add_counts});
  steps.launch(built, "expand", out.elements ? looping_groups(form, steps.device(), rows + room) : 1);
}

void expand_directly(planner& steps, const expand_job& job) {
  steps.choose({{"expand", [&](planner& inner) { expand_tiles(inner, job, false); }},
                {"expand in long tiles", [&](planner& inner) { expand_tiles(inner, job, true); }}});
}

void expand_from_copy(planner& steps, const expand_job& job) {
  expand_job from_copy = job;
  from_copy.counts = steps.scratch(index_type(), job.counts.size());
  plan_map(steps, {job.counts, from_copy.counts});
  expand_directly(steps, from_copy);
}

}  // namespace

void plan_expand(planner& steps, const expand_job& job) {
  steps.choose({{nullptr, [&](planner& inner) { expand_directly(inner, job); }},
                {"through scratch", [&](planner& inner) { expand_from_copy(inner, job); }}});
}

}  // namespace volley::detail
