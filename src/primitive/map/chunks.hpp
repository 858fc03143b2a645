#pragma once

#include <cstddef>
#include <optional>

#include <volley/detail/primitive/primitives.hpp>

#include "plan/planner.hpp"

// Primitives that run a part at a time. Ranges that overlap on a full device and host ranges that do not fit are both
// done this way.
namespace volley::detail {

/// The elements of a range from `first` on, at most `length` of them. Past a pending end there are none.
inline sequence part_of(const sequence& whole, std::size_t first, std::size_t length) {
  return whole.slice(first, smaller(whole.size() - first, length));
}

struct chunk {
  std::size_t first;
  std::size_t length;
  sequence in;  ///< This part of the input, or a copy of it.
  /// What the previous chunk left in its `after`. Null in the first chunk.
  term before = {};
  /// One element, for the next chunk. Empty in the last chunk.
  std::optional<sequence> after = {};

  [[nodiscard]] sequence of(const sequence& whole) const { return part_of(whole, first, length); }
};

/// Carries the accumulator. `out` is the chunk's part of `job.out`.
void plan_scan_chunk(plan& steps, const scan_job& job, const chunk& part, const sequence& out);
/// Carries the number kept.
void plan_select_chunk(plan& steps, const select_job& job, const chunk& part, const sequence& total);

// Strategies for an output that overlaps the input, with two small buffers for scratch. Each chunk is loaded before the
// one ahead of it is stored. They decline an overlap that this does not serve, or more chunks than `most_chunks`.

/// Bounds the host's memory for a plan, to about 100 MB.
inline constexpr std::size_t most_planned_chunks = 16384;
/// More than these are so small that a single work-group is faster than their launches.
inline constexpr std::size_t few_chunks = 1024;

void map_in_chunks(plan& steps, const sequence& in, const sequence& out);
void scan_in_chunks(plan& steps, const scan_job& job);
/// A scan cannot walk backwards, but a map can: this moves the input to the output, and scans it there.
void scan_after_move(plan& steps, const scan_job& job);
void select_in_chunks(plan& steps, const select_job& job, const sequence& total,
                      std::size_t most_chunks = most_planned_chunks);

}  // namespace volley::detail
