// Launches kernels/radix_sort/gpu_*.cl.
#include <algorithm>
#include <cstdint>

#include "primitive/map/map.hpp"
#include "primitive/radix_sort/plain_job.hpp"
#include "primitive/radix_sort/tuning.hpp"

namespace volley::detail::radix {
namespace {

constexpr std::size_t digits = 256;

/// The tuned shape, with an odd number of items. Rows go by the registers that an item takes.
shape tile_shape(planner& steps, std::span<const tuning> rows, const plain_job& job, std::size_t elements) {
  const std::size_t registers = divide_up(job.key_bytes(), 4) + divide_up(job.value_bytes(), 4);
  shape form = steps.tuned(rows, 4 * registers, elements);
  form.items = odd_items(form.items);
  return form;
}

/// The same, cut to what fits local memory beside the counters of kernels/radix_sort/group.cl.
shape portable_shape(planner& steps, std::span<const tuning> rows, const plain_job& job) {
  shape form = tile_shape(steps, rows, job, job.most());
  const std::size_t reserved = (32 + 2 * job.position_bytes()) * form.group + (3 + 2 * job.position_bytes()) * digits;
  while (form.items > 1 && reserved + form.tile() * job.item_bytes() > steps.device().local_bytes) form.items -= 2;
  return form;
}

void plan_one_tile(planner& steps, const plain_job& job, const shape& form) {
  recipe description = job.describe(steps, "radix_sort/gpu_one_tile.cl");
  steps.launch(steps.build(description.define("ITEMS", form.items), form.group), "sort_one_tile", 1);
}

void plan_passes(planner& steps, const plain_job& job, const spare_arrays& spare) {
  const shape form = portable_shape(steps, radix_passes_tuning, job);
  const auto spans = static_cast<std::uint32_t>(looping_groups(form, steps.device(), job.most()));
  const storage_ptr ledger = steps.scratch((digits + 1) * (spans + 1) * job.position_bytes());
  recipe description = job.describe(steps, "radix_sort/gpu_passes.cl");
  const program built = steps.build(description.define("ITEMS", form.items), form.group);
  for (std::uint32_t pass = 0; pass < job.key_bytes(); ++pass) {
    steps.prepare(built, "count_digits", spans, {spare.keys, ledger, pass});
    steps.prepare(built, "scan_counts", digits, {ledger, spans, pass});
    steps.launch(built, "scatter_spans", spans, {spare.keys, spare.values, ledger, pass});
  }
}

void plan_sweeps(planner& steps, const plain_job& job, const storage_ptr& spare, const storage_ptr& other_spare,
                 bool interleaved) {
  const shape form = tile_shape(steps, radix_sweep_tuning, job, job.most());
  const shape short_form = tile_shape(steps, radix_sweep_tuning, job, job.keys.size().low());
  if (form.group != digits) {
    steps.too_large("a work-item for each digit");
    return;
  }
  const std::size_t tiles = divide_up(job.most(), form.tile());
  // Short tiles pay until they fill the device, and can use no more groups than there are.
  const std::size_t short_size = std::min(tiles, 2 * steps.device().compute_units) * short_form.tile();
  recipe description = job.describe(steps, "radix_sort/gpu_sweep.cl");
  description.define("ITEMS", form.items).define("SHORT_ITEMS", std::min(short_form.items, form.items));
  description.define("INTERLEAVED", interleaved ? 1 : 0).uniform("short_size", count(short_size));
  description.option("-cl-nv-maxrregcount=128");  // Two groups on each multiprocessor.
  const program built = steps.build(description, form.group);

  const std::size_t row_bytes = digits * job.position_bytes();
  const std::size_t tables = std::min<std::size_t>(job.key_bytes(), 2);
  const storage_ptr totals = steps.zeroed_scratch((1 + job.key_bytes()) * row_bytes);
  const storage_ptr ledger = steps.scratch((1 + 8 + tables * tiles) * row_bytes);
  const shape counting = steps.tuned(radix_count_tuning, job.key_bytes(), job.most());
  steps.prepare(built, "count_all_digits", looping_groups(counting, steps.device(), job.most()), {totals, ledger});
  const bool joins = tiles <= form.per_unit * steps.device().compute_units;
  const auto joined = static_cast<std::uint32_t>(joins ? job.key_bytes() : 1);
  for (std::uint32_t pass = 0; pass < job.key_bytes(); pass += joined) {
    steps.launch(built, "sweep", tiles * joined, {spare, other_spare, ledger, pass, joined});
  }
}

}  // namespace

void plan_interleaved(planner& steps, const plain_job& job) {
  if (steps.kernels() != family::nvidia || job.key_bytes() < 4 || job.key_bytes() != job.value_bytes() ||
      job.most() <= portable_shape(steps, radix_tile_tuning, job).tile()) {
    steps.decline();
    return;
  }
  const storage_ptr spare = steps.scratch(job.most() * job.item_bytes());
  plan_sweeps(steps, job, spare, steps.scratch(job.most() * job.item_bytes()), true);
}

void plan_on_gpu(planner& steps, const plain_job& job) {
  if (const shape form = portable_shape(steps, radix_tile_tuning, job); job.most() <= form.tile()) {
    plan_one_tile(steps, job, form);
    return;
  }
  if (steps.kernels() == family::nvidia && job.key_bytes() == 1) {
    if (!job.values) return plan_sweeps(steps, job, nullptr, nullptr, false);
    const sequence copy = steps.scratch(job.values->element(), job.keys.size());
    plan_map(steps, {*job.values, copy});
    return plan_sweeps(steps, job, nullptr, copy.array()->memory(), false);
  }
  const spare_arrays spare(steps, job);
  if (steps.kernels() == family::nvidia) return plan_sweeps(steps, job, spare.keys, spare.values, false);
  plan_passes(steps, job, spare);
  if (job.key_bytes() == 1) plan_return(steps, job, spare);
}

}  // namespace volley::detail::radix
