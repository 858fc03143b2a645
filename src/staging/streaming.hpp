#pragma once

#include <functional>

#include "staging/chunks.hpp"
#include "staging/pipeline.hpp"

// Host ranges that do not fit the device.
namespace volley::detail {

struct streamed_ranges {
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
void for_each_chunk(call& self, const streamed_ranges& ranges,
                    const std::function<error(pipeline&, const chunk&)>& step);

}  // namespace volley::detail
