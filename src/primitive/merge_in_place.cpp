#include <algorithm>
#include <bit>
#include <cstdint>

#include "primitive/merge_shape.hpp"
#include "primitive/merge_sort.hpp"

// kernels/lib/merge_in_place.cl explains the method.
namespace volley::detail {
namespace {

/// How many elements of a column a work-item holds at once. On a CPU they all compete for one set of the cache.
std::size_t rows_per_cut(family kernels, const type& element) {
  return std::bit_floor(std::clamp<std::size_t>(128 / element.size, 2, kernels == family::nvidia ? 16 : 8));
}

program build_in_place(plan& steps, const shape& form, const sequence& data, const count& first_run,
                       const binary& less) {
  recipe description(steps.kernels() == family::cpu ? "cpu/merge_in_place.cl" : "gpu/merge_in_place.cl");
  description.input("in", data).output("out", data, data.element()).allow_in_place();
  description.uniform("size", data.size()).uniform("first_run", first_run);
  description.alias("offset", unsigned_type(data.size().high() <= std::size_t{1} << 31 ? 4 : 8));
  description.define("ROWS", rows_per_cut(steps.kernels(), data.element()));
  return build_merge(steps, description, form, data.element(), less);
}

/// Cuts rings of `period` elements down to tiles.
void cut_rings(plan& steps, const program& built, const shape& form, const sequence& data, std::uint64_t period,
               const storage_ptr& pivots) {
  const std::size_t most_halvings = log2_up(rows_per_cut(steps.kernels(), data.element()));
  for (std::uint64_t ring = period; ring > form.tile();) {
    // The cuts are of even depth, since one with few rows has few loads in flight.
    const std::size_t halvings = log2_up(ring / form.tile());
    const std::uint32_t rows = 1U << divide_up(halvings, divide_up(halvings, most_halvings));
    const std::uint64_t width = ring / rows;
    const std::size_t groups = divide_up(data.size().high(), ring) * (width / form.tile());
    steps.launch(built, "cut_rings", groups, {period, width, rows, pivots});
    steps.unsettled();
    ring = width;
  }
}

}  // namespace

void plan_merges_in_place(plan& steps, const shape& form, const sequence& data, const count& first_run,
                          std::size_t period, const binary& less) {
  const std::size_t tiles = divide_up(data.size().high(), form.tile());
  const storage_ptr pivots = steps.scratch(tiles * sizeof(std::uint64_t));
  program built = build_in_place(steps, form, data, first_run, less);

  // A refusal would be too late once a run is reversed, so the later kernels first run with nothing to do.
  const std::uint64_t no_pairs = 1;
  if (tiles > 1) steps.prepare(built, "cut_rings", 1, {no_pairs, no_pairs, std::uint32_t{1}, pivots});
  steps.prepare(built, "merge_rings", 1, {no_pairs, pivots});

  for (std::uint64_t pair = period;; pair *= 2) {
    steps.prepare(built, "find_pivots", divide_up(tiles, form.group), {pair, pivots});
    steps.launch(built, "reverse_first_runs", tiles, {pair});
    steps.unsettled();
    cut_rings(steps, built, form, data, pair, pivots);
    steps.launch(built, "merge_rings", tiles, {pair, pivots});
    if (pair >= data.size().high()) return;
    built = build_in_place(steps, form, data, pair, less);
  }
}

}  // namespace volley::detail
