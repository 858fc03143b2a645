#pragma once

#include <type_traits>

#include <volley/detail/primitive/scan.hpp>

// Primitives on segments. Segment `s` is `[offsets[s], offsets[s + 1])`, and the offsets have `index_type`. Offsets
// that go down or lie outside the range make the call fail.
namespace volley::detail {

template <class Offsets>
sequence as_offsets(const Offsets& offsets) {
  static_assert(std::is_integral_v<typename Offsets::value_type>,
                "the offsets must be integers, and follow the elements");
  return converted(offsets, index_type());
}

struct segment_fold_job {
  sequence in;  ///< Its element type is the accumulator's.
  sequence offsets;
  sequence out;
  term init;
  binary combine;
  bool trusted = false;  ///< The offsets are known to be good.
};

/// Gives the number of segments.
count reduce_segments(call& self, const segment_fold_job& job);

/// An inclusive scan with no `init` that starts again with each segment. Gives the size of the input.
count scan_segments(call& self, const scan_job& job, const sequence& offsets);

void sort_segments(call& self, const sequence& keys, const sequence& offsets, const binary& less);

}  // namespace volley::detail
