#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "primitive/map/chunks.hpp"
#include "staging/pipeline.hpp"

// The primitives on host ranges that do not fit the device. Their arguments are checked as the planners' are.
namespace volley::detail {

struct streamed_job {
  sequence in;
  /// Each as long as `in`. What a chunk stores lies no further on than the chunk's end.
  operand_list outputs = {};
  /// The type of `chunk::before` and `chunk::after`, if the chunks hand anything on.
  const type* carried = nullptr;
  /// The scratch with which the primitive is fastest, for each element of a chunk.
  std::size_t scratch_bytes = 0;
  /// Chunks are made as long as memory allows while there would be more than these.
  std::size_t most_chunks = unbounded;
};

/// Calls `step` for consecutive chunks of the input. It makes one `pipeline::pass` and returns what that gave; after a
/// shortage it is called again with a shorter chunk.
void for_each_chunk(call& self, const streamed_job& job, const std::function<error(pipeline&, const chunk&)>& step);

void stream_map(call& self, const sequence& in, const sequence& out);
void stream_reduce(call& self, const sequence& in, const term& init, const binary& combine, const sequence& result);
void stream_scan(call& self, const scan_job& job);
/// The outputs are on the device.
void stream_select(call& self, const select_job& job, const sequence& total);

/// Whether the device can hold the most that a select may give to its host outputs.
bool has_room_for_outputs(call& self, const select_job& job);
/// If it cannot. This checks the outputs' sizes itself, and waits: only the device knows how much each chunk keeps.
count stream_select_to_host(call& self, const select_job& job);

/// Sorted runs in host memory, and then a merge. Waits, to learn the order in which the merge needs the runs' parts.
void stream_sort(call& self, const sequence& keys, const std::optional<sequence>& values, const binary& less);

}  // namespace volley::detail
