#include "staging/chunks.hpp"

#include <utility>

namespace volley::detail {

chunk chunk_walk::next() {
  // Only a walk inwards has to put up with chunks that are not aligned.
  const std::size_t taken = order_ == walk::backwards ? (end_ - 1) % length + 1 : std::min(length, end_ - begin_);
  const bool from_front = order_ == walk::forwards || (order_ == walk::inwards && given_ % 2 == 0);
  const std::size_t first = from_front ? std::exchange(begin_, begin_ + taken) : end_ -= taken;
  chunk part{first, taken, part_of(in, first, taken)};
  if (cells_[0].from()) {
    if (given_ > 0) part.before = cell_value(cells_[1].element(), cells_[1].array()->memory());
    if (!done()) part.after = cells_[0];
    std::swap(cells_[0], cells_[1]);
  }
  ++given_;
  return part;
}

bool chunk_walk::is_spoilt_by(const chunk& stored, operand_list outputs) const {
  // A select stores anywhere up to the end of its chunk.
  const std::size_t lowest = order_ == walk::forwards ? 0 : stored.first;
  return !done() && std::ranges::any_of(outputs, [&](const sequence* out) {
    return out != nullptr &&
           overlaps(part_of(in, begin_, end_ - begin_), part_of(*out, lowest, stored.first + stored.length - lowest));
  });
}

}  // namespace volley::detail
