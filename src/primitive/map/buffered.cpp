#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "primitive/map/buffered.hpp"
#include "primitive/map/map.hpp"

namespace volley::detail {
namespace {

/// Larger buffers would be no faster.
constexpr std::size_t largest_buffer_bytes = std::size_t{16} << 20;

/// The chunks of a walk, or none if a store would spoil a chunk that has yet to be loaded.
std::vector<chunk> schedule(chunk_walk onward, operand_list outputs) {
  std::vector<chunk> chunks{onward.next()};
  while (!onward.done()) {
    chunks.push_back(onward.next());
    if (onward.is_spoilt_by(chunks[chunks.size() - 2], outputs)) return {};
  }
  return chunks;
}

}  // namespace

void plan_buffered(planner& steps, const buffered_ranges& ranges, const std::function<void(const chunk&)>& store) {
  const auto is_overlapping = [&](const sequence* out) { return out != nullptr && overlaps(ranges.in, *out); };
  if (std::ranges::none_of(ranges.outputs, is_overlapping)) return steps.decline();

  const type& element = ranges.in.element();
  const std::size_t size = ranges.in.size().high();
  // Half of what is spare is left to the primitive itself.
  const std::size_t buffer_bytes =
      std::min({steps.spare_bytes() / 4, largest_buffer_bytes, steps.device().max_buffer_bytes});
  const std::size_t length = std::bit_floor(std::min(buffer_bytes / element.size, size));
  if (length == 0 || divide_up(size, length) > ranges.most_chunks) return steps.decline();
  const std::array buffers{steps.scratch(element, length), steps.scratch(element, length)};
  std::array<sequence, 2> cells;
  if (ranges.carried != nullptr) cells = {steps.scratch(*ranges.carried, 1), steps.scratch(*ranges.carried, 1)};
  if (steps.failed()) return;

  std::vector<chunk> chunks;
  for (const walk order : ranges.walks) {
    if (chunks.empty()) chunks = schedule({ranges.in, length, order, cells}, ranges.outputs);
  }
  if (chunks.empty()) return steps.decline();

  const auto load = [&](std::size_t index) {
    const sequence copy = buffers.at(index % 2).first(chunks[index].in.size());
    plan_map(steps, {std::exchange(chunks[index].in, copy), copy});
  };
  load(0);
  for (std::size_t index = 0; index < chunks.size() && !steps.failed(); ++index) {
    if (index + 1 < chunks.size()) load(index + 1);
    store(chunks[index]);
  }
}

}  // namespace volley::detail
