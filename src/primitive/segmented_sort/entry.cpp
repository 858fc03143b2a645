#include <algorithm>

#include "ir/indices.hpp"
#include "primitive/segmented_sort/segmented_sort.hpp"
#include "primitive/sizes.hpp"
#include "staging/run.hpp"

namespace volley::detail {
namespace {

/// A segment that is longer than this, and than a sixteenth of the range, is worth a sort of its own.
constexpr std::size_t long_segment = std::size_t{1} << 17U;

}  // namespace

void describe(outline& to, const segment_sort_job& job) {
  const auto& [keys, offsets, segments, skipped, longest, less, apart] = job;
  to.updates(keys)
      .reads(offsets)
      .value(segments)
      .value(skipped)
      .value(longest)
      .function(less, keys.element())
      .reads(apart);
}

void sort_segments(call& self, const sequence& keys, const sequence& offsets, const binary& less) {
  require_end(self, offsets);
  const bool has_no_keys = is_idle(self, keys);
  if (offsets.size().high() < 2 && !self.failed()) return;
  if (overlaps(offsets, keys)) self.fail({errc::invalid_argument, "the offsets overlap the range"});
  const sequence bounds = on_device(self, offsets);
  const segment_survey found = survey_of(self, bounds, keys.size());
  if (has_no_keys) return;

  // Merging takes a pass for each doubling, and `sort` fewer.
  segment_sort_job job{keys, bounds, found.segments, index_literal(-1), found.longest_size, less};
  if (const std::size_t size = keys.size().high(); size > long_segment) {
    const term is_long = ordered(index_setting(std::max(long_segment, size / 16)), found.longest_size);
    job.skipped = choose(is_long, found.longest, job.skipped);
    job.apart = keys.slice(position_if(self, is_long, bounds.load(found.longest), keys),
                           {choose(is_long, found.longest_size, literal(index_type(), 0)), 0, size});
  }
  run(self, job, plan_sort_segments);
}

}  // namespace volley::detail
