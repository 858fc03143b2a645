#include <algorithm>
#include <array>
#include <bit>
#include <string>

#include "core/call_state.hpp"
#include "primitive/streamed.hpp"

namespace volley::detail {

namespace {

/// Keeps every chunk aligned as the first is, so that all share their kernels.
constexpr std::size_t shortest_chunk = 64;
/// Long enough to hide the cost of a pass, and short enough that filling and draining the pipeline costs little.
constexpr std::size_t preferred_pass_bytes = std::size_t{64} << 20;

struct footprint {
  std::size_t all = 0;
  std::size_t largest = 0;
};

footprint footprint_of(call_state& self, const streamed_job& job, std::size_t length) {
  footprint bytes;
  const auto add = [&](const std::vector<residence>& hosts) {
    for (const residence& each : hosts) {
      bytes.all += each.buffer_bytes();
      bytes.largest = std::max(bytes.largest, each.buffer_bytes());
    }
  };
  const sequence in = part_of(job.in, 0, length);
  add(residences_of(self, {&in}, {}));
  for (const sequence* out : job.outputs) {
    if (out == nullptr) continue;
    const sequence part = part_of(*out, 0, length);
    add(residences_of(self, {}, {&part}));
  }
  return bytes;
}

/// By what the library knows of the memory. The driver may know better.
std::size_t first_length(call_state& self, const streamed_job& job) {
  const std::size_t size = job.in.size().high();
  const std::size_t room = self.context().memory->spare_bytes() / 8 * 7;
  // A table that is read at random comes along with every chunk, so chunks should not be small beside it.
  const std::size_t preferred = std::max(preferred_pass_bytes, 4 * footprint_of(self, job, 1).all);
  std::size_t length = std::bit_floor(std::max(size / 2, shortest_chunk));
  for (; length > shortest_chunk; length /= 2) {
    const footprint bytes = footprint_of(self, job, length);
    const bool fits = 2 * bytes.all + (count(length) * job.scratch_bytes).high() <= room &&
                      bytes.largest <= self.context().driver->device().max_buffer_bytes;
    if (fits && (bytes.all <= preferred || size / length >= job.most_chunks)) break;
  }
  return length;
}

bool spoils_the_rest(const streamed_job& job, const sequence& in, std::size_t end) {
  return std::ranges::any_of(job.outputs, [&](const sequence* out) {
    return out != nullptr && spoils(part_of(*out, 0, end), part_of(in, end, in.size().high() - end));
  });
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

void for_each_chunk(call& self, const streamed_job& job, const std::function<error(pipeline&, const chunk&)>& step) {
  if (self.failed()) return;
  call_state& state = self.state();
  const std::size_t size = job.in.size().high();
  std::array<sequence, 2> cells;
  if (job.carried != nullptr) cells = {self.temporary(*job.carried, 1), self.temporary(*job.carried, 1)};
  std::size_t length = first_length(state, job);
  state.log("chose to stream, in chunks of " + std::to_string(length) + " elements");

  sequence in = job.in;
  std::optional<pipeline> pipe;
  term carry;
  for (std::size_t first = 0; first < size && !self.failed();) {
    const std::size_t end = std::min(first + length, size);
    if (end < size && spoils_the_rest(job, in, end)) {
      pipe.reset();
      in = set_aside(self, in, first);
    }
    if (!pipe) pipe.emplace(self, operand_list{&in}, job.outputs);
    chunk part{first, end - first, part_of(in, first, end - first), carry};
    if (job.carried != nullptr && end < size) part.after = cells[0];

    if (const error shortage = step(*pipe, part); !shortage) {
      if (part.after) carry = self.value_of(*part.after);
      std::swap(cells[0], cells[1]);
      first = end;
    } else if (length > shortest_chunk) {
      state.log("not chunks of " + std::to_string(length) + " elements: " + shortage.message());
      length /= 2;
    } else {
      self.fail(shortage);
    }
  }
}

}  // namespace volley::detail
