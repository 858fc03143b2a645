#pragma once

#include <volley/detail/primitive/segments.hpp>

// What the primitives on segments share.
namespace volley::detail {

/// Whether two offsets bound a segment of `size` elements. If they do not, that is a fault.
inline term check_segment(const term& begin, const term& end, const count& size) {
  const term is_bad = operate(bool_type(), "|", ordered(end, begin), ordered(size.as_term(), end));
  const term reported = report_fault(fault::bad_segment, {begin, end, size.as_term()});
  return choose(is_bad, sequenced(reported, literal(bool_type(), 0)), literal(bool_type(), 1));
}

/// What a pass over the offsets finds. If they are bad the call fails, and there are no segments.
struct segment_survey {
  term segments;
  term longest;  ///< Its number, if there are segments.
  term longest_size;
};

segment_survey survey_of(call& self, const sequence& offsets, const count& size);

/// `value` if `condition` holds and otherwise zero, as a position in `range`.
count position_if(call& self, const term& condition, const term& value, const sequence& range);

}  // namespace volley::detail
