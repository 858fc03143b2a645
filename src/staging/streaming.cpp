#include "staging/streaming.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <string>
#include <volley/detail/primitive/map.hpp>

namespace volley::detail {

namespace {

/// Keeps every chunk aligned as the first is, so that all share their kernels.
constexpr std::size_t shortest_chunk = 64;
/// Long enough to hide the cost of a pass, and short enough that filling and draining the pipeline costs little.
constexpr std::size_t preferred_pass_bytes = std::size_t{64} << 20;

/// The sizes of the buffers that stand in for a chunk of this length.
std::vector<std::size_t> buffers_for(call_state& self, const streamed_ranges& ranges, std::size_t length) {
  std::vector<std::size_t> sizes;
  const auto add = [&](const std::vector<stand_in>& parts) {
    for (const stand_in& each : parts) sizes.push_back(each.buffer_bytes());
  };
  const sequence in = part_of(ranges.in, 0, length);
  add(host_parts(self, {&in}, {}));
  for (const sequence* out : ranges.outputs) {
    if (out == nullptr) continue;
    const sequence part = part_of(*out, 0, length);
    add(host_parts(self, {}, {&part}));
  }
  return sizes;
}

std::size_t sum_of(const std::vector<std::size_t>& sizes) { return std::reduce(sizes.begin(), sizes.end()); }

/// By what the library knows of the memory. The driver may know better.
std::size_t first_length(call_state& self, const streamed_ranges& ranges) {
  const std::size_t size = ranges.in.size().high();
  const std::size_t room = self.context().memory->spare_bytes() / 8 * 7;
  // A table that is read at random comes along with every chunk, so chunks should not be small beside it.
  const std::size_t preferred = std::max(preferred_pass_bytes, 4 * sum_of(buffers_for(self, ranges, 1)));
  std::size_t length = std::bit_floor(std::max(size / 2, shortest_chunk));
  for (; length > shortest_chunk; length /= 2) {
    const std::vector<std::size_t> sizes = buffers_for(self, ranges, length);
    const auto is_possible = [&](std::size_t bytes) {
      return bytes <= self.context().driver->device().max_buffer_bytes;
    };
    const bool fits = 2 * sum_of(sizes) + (count(length) * ranges.scratch_bytes).high() <= room &&
                      std::ranges::all_of(sizes, is_possible);
    if (fits && (sum_of(sizes) <= preferred || size / length >= ranges.most_chunks)) break;
  }
  return length;
}

/// `in` from element `first` on, in memory of its own.
sequence set_aside(call& self, const sequence& in, std::size_t first) {
  self.state().log("the output overlaps input that is yet to be read, so the host keeps a copy of that");
  const std::size_t size = in.size().high();
  sequence copy = host_temporary(self, in.element(), size).first(in.size());
  map(self, part_of(in, first, size - first), part_of(copy, first, size - first));
  return copy;
}

}  // namespace

void for_each_chunk(call& self, const streamed_ranges& ranges,
                    const std::function<error(pipeline&, const chunk&)>& step) {
  if (self.failed()) return;
  call_state& state = self.state();
  std::array<sequence, 2> cells;
  if (ranges.carried != nullptr) cells = {self.temporary(*ranges.carried, 1), self.temporary(*ranges.carried, 1)};
  chunk_walk chunks(ranges.in, first_length(state, ranges), walk::forwards, cells);
  state.log("chose to stream, in chunks of " + std::to_string(chunks.length) + " elements");

  std::optional<pipeline> pipe;
  while (!chunks.done() && !self.failed()) {
    chunk_walk onward = chunks;
    const chunk part = onward.next();
    if (onward.is_spoilt_by(part, ranges.outputs)) {
      pipe.reset();
      chunks.in = set_aside(self, chunks.in, part.first);
      continue;
    }
    if (!pipe) pipe.emplace(self, operand_list{&chunks.in}, ranges.outputs);
    if (const error shortage = step(*pipe, part); !shortage) {
      chunks = std::move(onward);
    } else if (chunks.length > shortest_chunk) {
      state.log("not chunks of " + std::to_string(chunks.length) + " elements: " + shortage.message());
      chunks.length /= 2;
    } else {
      self.fail(shortage);
    }
  }
}

}  // namespace volley::detail
