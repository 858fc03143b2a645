// The scratch of a plan. A planner takes it for real, since only that shows whether there is room.
#include <algorithm>

#include "plan/planner.hpp"

namespace volley::detail {

storage_ptr planner::take(std::size_t bytes, purpose use) {
  if (failed()) return nullptr;
  const auto room = [&](std::size_t index) { return blocks_[index]->memory()->bytes; };
  std::size_t best = blocks_.size();
  for (std::size_t index = 0; index < blocks_.size(); ++index) {
    const bool suits = holders_[index] == unheld && made_.scratch[index].use == use && room(index) >= bytes;
    if (suits && (best == blocks_.size() || room(index) < room(best))) best = index;
  }
  if (best == blocks_.size()) {
    const result<storage_ptr> taken = bytes <= minus_or_zero(budget_, bytes_of(blocks_))
                                          ? call_.allocate(bytes, use)
                                          : error(errc::out_of_memory, "the driver ran out of memory at a launch");
    if (!taken) {
      refused_bytes_ = std::max<std::size_t>(bytes_of(blocks_) + bytes, 1);
      set_back(setback::memory, taken.error());
      return nullptr;
    }
    blocks_.push_back(*taken);
    holders_.push_back(unheld);
    made_.scratch.push_back({bytes, use});
  }
  holders_[best] = current_.depth;
  made_.scratch[best].bytes = std::max(made_.scratch[best].bytes, bytes);
  if (use != purpose::data) made_.steps.push_back({.renewed = static_cast<std::uint32_t>(best)});
  return blocks_[best];
}

std::optional<std::uint32_t> planner::scratch_index(const storage_ptr& memory) const {
  const auto found = std::ranges::find(blocks_, memory);
  if (found == blocks_.end()) return std::nullopt;
  return static_cast<std::uint32_t>(found - blocks_.begin());
}

storage_ptr planner::scratch(std::size_t bytes) { return take(bytes, purpose::data); }

storage_ptr planner::zeroed_scratch(std::size_t bytes) { return take(bytes, purpose::zeroed); }

sequence planner::scratch(const type& element, const count& size) {
  storage_ptr memory = scratch((count(size.high()) * element.size).high());
  return array_over(element, std::move(memory), size.high()).first(size);
}

tagged_scratch planner::look_back_scratch(std::size_t bytes) {
  const storage_ptr memory = take(bytes, purpose::tagged);
  tagged_scratch made{memory, memory};
  made.epoch.bytes = sizeof(std::uint32_t);
  return made;
}

std::size_t planner::spare_bytes() {
  made_.may_be_kept = false;
  const std::size_t within_budget = minus_or_zero(budget_, bytes_of(blocks_));
  return current_.spare_told = std::min({call_.context().memory->spare_bytes(), within_budget, current_.spare_cap});
}

}  // namespace volley::detail
