// Launches kernels/radix_sort/gpu_*.cl.
#include <algorithm>
#include <bit>
#include <cstdint>

#include "primitive/map/map.hpp"
#include "primitive/radix_sort/plain_job.hpp"
#include "primitive/radix_sort/tuning.hpp"

namespace volley::detail::radix {
namespace {

constexpr std::size_t digits = 256;

/// A position in a tile has 16 bits.
constexpr std::size_t longest_tile = 65534;

/// The tuned shape, cut to what fits local memory beside the counters of kernels/radix_sort/rank.cl. Rows go by the
/// registers that an item takes.
shape tile_shape(planner& steps, std::span<const tuning> rows, const plain_job& job, std::size_t elements) {
  const std::size_t registers = divide_up(job.key_bytes(), 4) + divide_up(job.value_bytes(), 4);
  shape form = steps.tuned(rows, 4 * registers, elements);
  const std::size_t team = steps.can().width != 0 ? steps.can().width : 16;
  const auto counter_bytes = [&] { return form.group / team * digits * sizeof(std::uint32_t); };
  while (form.group > digits || (form.group > 2 * team && counter_bytes() > steps.local_bytes() / 3)) form.group /= 2;
  const std::size_t reserved = counter_bytes() + 5 * form.group + (job.position_bytes() + 5) * digits;
  const std::size_t longest = std::min(minus_or_zero(steps.local_bytes(), reserved) / job.item_bytes(), longest_tile);
  form.items = std::clamp<std::size_t>(longest / form.group, 1, form.items);
  if (form.group < team) steps.too_large("the groups are too small to sort together");
  return form;
}

/// Keys of a byte are written from their counts, unless a group that stands in for another may have to read them again.
bool writes_keys(const planner& steps, const plain_job& job) {
  return job.key_bytes() == 1 && (!job.values || steps.can().progress);
}

void plan_one_tile(planner& steps, const plain_job& job, const shape& form) {
  recipe description = job.describe(steps, "radix_sort/gpu_one_tile.cl");
  steps.launch(steps.build(description.define("ITEMS", form.items), form.group), "sort_one_tile", 1);
}

void plan_sweeps(planner& steps, const plain_job& job, const storage_ptr& spare, const storage_ptr& other_spare,
                 bool interleaved) {
  const shape form = tile_shape(steps, radix_sweep_tuning, job, job.most());
  const std::size_t short_items =
      std::min(tile_shape(steps, radix_sweep_tuning, job, job.keys.size().low()).items, form.items);
  // Positions of 64 bits are exchanged by atomics.
  if (job.position_bytes() == 8 && !steps.device().has_wide_atomics) return steps.decline();
  const std::size_t tiles = divide_up(job.most(), form.tile());
  // Short tiles pay until they fill the device, and can use no more groups than there are.
  const std::size_t short_size = std::min(tiles, 2 * steps.device().compute_units) * form.group * short_items;
  recipe description = job.describe(steps, "radix_sort/gpu_sweep.cl");
  description.define("ITEMS", form.items).define("SHORT_ITEMS", short_items);
  description.define("INTERLEAVED", interleaved ? 1 : 0).uniform("short_size", count(short_size));
  description.define("WRITES_KEYS", writes_keys(steps, job) ? 1 : 0);
  description.define("BANKS", std::clamp<std::size_t>(std::bit_floor(steps.local_bytes() / (5 * digits)), 8, 32));
  // Two groups on each multiprocessor.
  if (steps.can().lanes == dialect::ptx) description.option("-cl-nv-maxrregcount=128");
  const program built = steps.build(description, form.group);

  const std::size_t row_bytes = digits * job.position_bytes();
  const std::size_t tables = std::min<std::size_t>(job.key_bytes(), 2);
  const storage_ptr totals = steps.zeroed_scratch((1 + job.key_bytes()) * row_bytes);
  const storage_ptr ledger = steps.scratch((1 + job.key_bytes() + tables * tiles) * row_bytes);
  const shape counting = steps.tuned(radix_count_tuning, job.key_bytes(), job.most());
  steps.prepare(built, "count_all_digits", looping_groups(counting, steps.device(), job.most()), {totals, ledger});
  if (!steps.can().progress) steps.prepare(built, "finish_counts", 1, {totals, ledger});
  const bool joins = steps.can().progress && tiles <= form.per_unit * steps.device().compute_units;
  const auto joined = static_cast<std::uint32_t>(joins ? job.key_bytes() : 1);
  for (std::uint32_t pass = 0; pass < job.key_bytes(); pass += joined) {
    steps.launch(built, "sweep", tiles * joined, {spare, other_spare, ledger, pass, joined});
  }
}

}  // namespace

void plan_interleaved(planner& steps, const plain_job& job) {
  if (steps.kernels() == family::cpu || job.key_bytes() < 4 || job.key_bytes() != job.value_bytes() ||
      job.most() <= tile_shape(steps, radix_tile_tuning, job, job.most()).tile()) {
    steps.decline();
    return;
  }
  const storage_ptr spare = steps.scratch(job.most() * job.item_bytes());
  plan_sweeps(steps, job, spare, steps.scratch(job.most() * job.item_bytes()), true);
}

void plan_on_gpu(planner& steps, const plain_job& job) {
  if (const shape form = tile_shape(steps, radix_tile_tuning, job, job.most()); job.most() <= form.tile()) {
    plan_one_tile(steps, job, form);
    return;
  }
  if (writes_keys(steps, job)) {
    if (!job.values) return plan_sweeps(steps, job, nullptr, nullptr, false);
    const sequence copy = steps.scratch(job.values->element(), job.keys.size());
    plan_map(steps, {*job.values, copy});
    return plan_sweeps(steps, job, nullptr, copy.array()->memory(), false);
  }
  const spare_arrays spare(steps, job);
  plan_sweeps(steps, job, spare.keys, spare.values, false);
  if (job.key_bytes() == 1) plan_return(steps, job, spare);
}

}  // namespace volley::detail::radix
