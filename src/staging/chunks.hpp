#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "ir/access.hpp"

// Jobs that run a part at a time. Ranges that overlap on a full device and host ranges that do not fit are both done
// this way.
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

/// Forwards serves a shift to the left, backwards one to the right, and inwards a reversal.
enum class walk : std::uint8_t { forwards, backwards, inwards };

/// Cuts a range into chunks, and hands a value from each to the next. A copy resumes where it was made.
class chunk_walk {
 public:
  /// `cells` take turns to hold that value. They have one element each, or are empty if there is none.
  chunk_walk(sequence whole, std::size_t most, walk order, std::array<sequence, 2> cells)
      : in(std::move(whole)), length(most), order_(order), cells_(std::move(cells)), end_(in.size().high()) {}

  [[nodiscard]] bool done() const { return begin_ == end_; }
  chunk next();
  /// Whether storing a chunk that has been given may change what later ones load.
  [[nodiscard]] bool is_spoilt_by(const chunk& stored, operand_list outputs) const;

  // Both may be changed on the way.
  sequence in;
  std::size_t length;

 private:
  walk order_;
  std::array<sequence, 2> cells_;
  std::size_t begin_ = 0;
  std::size_t end_;
  std::size_t given_ = 0;
};

}  // namespace volley::detail
