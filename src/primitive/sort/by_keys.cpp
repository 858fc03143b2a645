// A radix sort for each key of an order, from the last key to the first.
#include <algorithm>
#include <ranges>

#include "ir/access.hpp"
#include "ir/recognition.hpp"
#include "primitive/map/map.hpp"
#include "primitive/radix_sort/radix_sort.hpp"
#include "primitive/sort/sort.hpp"

namespace volley::detail {

namespace {

/// With longer keys, merging takes fewer passes.
constexpr std::size_t most_key_bytes = 16;

/// Whether the key is one of two zipped arrays, which can then be sorted where they lie.
bool is_column(const sort_job& job, const sort_key& key) {
  const std::span<const sequence> parts = job.keys.from()->zipped_parts();
  return key.member && !job.values && parts.size() == 2 && !overlaps(parts[0], parts[1]) &&
         parts[*key.member].array() != nullptr && &parts[*key.member].element() == key.of;
}

void sort_by(planner& steps, const sort_job& job, const sort_key& key) {
  steps.restartable();
  if (is_column(job, key)) {
    const auto column = [&](std::size_t which) {
      return job.keys.from()->zipped_parts()[which].within(job.keys.part());
    };
    return plan_radix_sort(steps, column(*key.member), column(1 - *key.member), key.order);
  }
  const sequence numbers = steps.scratch(*key.of, job.keys.size());
  plan_map(steps, {transformed(job.keys, *key.of, key.of_element), numbers});
  plan_radix_sort(steps, numbers, records_of(job.keys, job.values), key.order);
}

}  // namespace

void plan_sort_by_keys(planner& steps, const sort_job& job) {
  const std::vector<sort_key> keys = keys_of(job.less, job.keys.element(), most_key_bytes);
  const auto reads_data = [&](const sort_key& key) {
    const sequence reads = transformed(repeated(zero_of(job.keys.element()), 1), *key.of, key.of_element);
    return overlaps(reads, records_of(job.keys, job.values));
  };
  if (keys.empty() || job.is_frugal || std::ranges::any_of(keys, reads_data)) return steps.decline();
  steps.restartable();
  for (const sort_key& key : std::views::reverse(keys))
    steps.choose({{nullptr, [&](planner& inner) { sort_by(inner, job, key); }}});
}

}  // namespace volley::detail
