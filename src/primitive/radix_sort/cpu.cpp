// Launches kernels/radix_sort/cpu.cl.
#include <algorithm>
#include <cstdint>

#include "primitive/radix_sort/plain_job.hpp"
#include "primitive/radix_sort/tuning.hpp"

namespace volley::detail::radix {
namespace {

constexpr std::uint32_t fewest_digit_bits = 6;
constexpr std::uint32_t most_digit_bits = 11;
constexpr std::size_t cache_line = 64;

}  // namespace

void plan_on_cpu(planner& steps, const plain_job& job) {
  const shape form = steps.tuned(radix_sort_tuning, job.item_bytes(), job.most());
  const auto chunks = static_cast<std::uint32_t>(looping_groups(form, steps.device(), job.most()));

  // Digits are as wide as they can be while their tables stay within a twenty-fifth of the data.
  const std::size_t line = std::max<std::size_t>(16, 2 * cache_line / std::max<std::size_t>(job.key_bytes(), 2));
  const std::size_t workspace_per_digit = line * job.item_bytes() + 2 * job.position_bytes();
  const std::size_t allowance = job.most() * job.item_bytes() / 25 / chunks;
  auto bits = static_cast<std::uint32_t>(std::min<std::size_t>(most_digit_bits, 8 * job.key_bytes()));
  while (bits > fewest_digit_bits && (workspace_per_digit + job.position_bytes()) << bits > allowance) --bits;

  recipe description = job.describe(steps, "radix_sort/cpu.cl");
  description.define("LINE", line).uniform("workspace_bytes", count(workspace_per_digit << bits));
  const program built = steps.build(description, 1);
  const spare_arrays spare(steps, job);
  if (job.most() <= form.items) {
    const storage_ptr counters = steps.scratch(sizeof(std::uint32_t) << most_digit_bits);
    steps.launch(built, "sort_alone", 1, {spare.keys, spare.values, counters, most_digit_bits});
    return;
  }

  const storage_ptr course = steps.scratch(cache_line);
  const storage_ptr ends = steps.scratch(job.position_bytes() << bits);
  const storage_ptr counts = steps.scratch(chunks * job.position_bytes() << bits);
  const storage_ptr workspaces = steps.scratch(chunks * workspace_per_digit << bits);
  steps.prepare(built, "survey", chunks, {counts, workspaces, bits});
  steps.prepare(built, "set_course", 1, {course, ends, counts, workspaces, bits, chunks});
  for (std::uint32_t round = 0; round < divide_up(8 * job.key_bytes(), bits); ++round) {
    steps.prepare(built, "count_round", chunks, {spare.keys, course, counts, bits, round});
    steps.launch(built, "scatter_round", chunks, {spare.keys, spare.values, course, counts, workspaces, bits, round});
  }
  steps.launch(built, "finish", chunks, {spare.keys, spare.values, course, ends, workspaces});
}

}  // namespace volley::detail::radix
