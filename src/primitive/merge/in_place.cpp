#include <algorithm>
#include <bit>
#include <cstdint>

#include "primitive/merge/merge.hpp"
#include "primitive/merge/shape.hpp"

// kernels/merge/in_place.cl explains the method.
namespace volley::detail {
namespace {

/// How many elements of a column a work-item holds at once. On a CPU they all compete for one set of the cache.
std::size_t rows_per_cut(const planner& steps, const type& element) {
  return std::bit_floor(std::clamp<std::size_t>(128 / element.size, 2, steps.can().lanes == dialect::ptx ? 16 : 8));
}

program build_in_place(planner& steps, const shape& form, const sequence& data, const count& first_run,
                       const binary& less) {
  recipe description(steps.kernels() == family::cpu ? "merge/cpu_in_place.cl" : "merge/gpu_in_place.cl");
  description.input("in", data).output("out", data, data.element()).allow_in_place();
  description.uniform("size", data.size()).uniform("first_run", first_run);
  description.alias("offset", unsigned_type(data.size().high() <= std::size_t{1} << 31 ? 4 : 8));
  description.define("ROWS", rows_per_cut(steps, data.element()));
  return build_merge(steps, description, form, data.element(), less);
}

/// One round of merges, once its first runs are reversed.
struct ring_job {
  sequence data;
  count first_run;
  binary less;
  std::uint64_t period;
  std::size_t tile;
  storage_ptr pivots;
};

void finish_with_other_kernels(planner& steps, const ring_job& job, std::uint64_t ring);

/// Cuts rings of `ring` elements down to tiles, and merges those.
void finish_rings(planner& steps, const program& built, const ring_job& job, std::uint64_t ring) {
  const std::size_t elements = job.data.size().high();
  const std::size_t most_halvings = log2_up(rows_per_cut(steps, job.data.element()));
  while (ring > job.tile) {
    // The cuts are of even depth, since one with few rows has few loads in flight.
    const std::size_t halvings = log2_up(ring / job.tile);
    const std::uint32_t rows = 1U << divide_up(halvings, divide_up(halvings, most_halvings));
    const std::uint64_t width = ring / rows;
    steps.launch(built, "cut_rings", divide_up(elements, ring) * (width / job.tile),
                 {job.period, width, rows, job.pivots});
    steps.unsettled([job, width](planner& later) { finish_with_other_kernels(later, job, width); });
    ring = width;
  }
  steps.launch(built, "merge_rings", divide_up(elements, job.tile), {job.period, job.pivots});
}

/// The pivots fix the tile, so what is left to vary is the family.
void finish_with_other_kernels(planner& steps, const ring_job& job, std::uint64_t ring) {
  const auto finish = [&](planner& attempt) {
    const bool serial = attempt.kernels() == family::cpu;
    const std::size_t group =
        serial ? 1 : std::bit_floor(std::min({job.tile, attempt.device().max_group, std::size_t{256}}));
    const shape form{group, job.tile / group, 0};
    if (!serial && (form.items > group || group < 2 * merged_ways))
      attempt.too_large("the groups are too small for the tile");
    finish_rings(attempt, build_in_place(attempt, form, job.data, job.first_run, job.less), job, ring);
  };
  steps.choose({{"rest of a merge in place", finish}});
}

}  // namespace

void plan_merges_in_place(planner& steps, const shape& form, const sequence& data, const count& first_run,
                          std::size_t period, const binary& less) {
  const std::size_t tiles = divide_up(data.size().high(), form.tile());
  const storage_ptr pivots = steps.scratch(tiles * sizeof(std::uint64_t));
  program built = build_in_place(steps, form, data, first_run, less);

  // A refusal is best met before a run is reversed, so the later kernels first run with nothing to do.
  const std::uint64_t no_pairs = 1;
  if (tiles > 1) steps.prepare(built, "cut_rings", 1, {no_pairs, no_pairs, std::uint32_t{1}, pivots});
  steps.prepare(built, "merge_rings", 1, {no_pairs, pivots});

  for (std::uint64_t pair = period;; pair *= 2) {
    const ring_job job{data, pair == period ? first_run : count(pair / 2), less, pair, form.tile(), pivots};
    steps.prepare(built, "find_pivots", divide_up(tiles, form.group), {pair, pivots});
    steps.launch(built, "reverse_first_runs", tiles, {pair});
    steps.unsettled([job](planner& later) { finish_with_other_kernels(later, job, job.period); });
    finish_rings(steps, built, job, pair);
    if (pair >= data.size().high()) return;
    built = build_in_place(steps, form, data, pair, less);
  }
}

}  // namespace volley::detail
