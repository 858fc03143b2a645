#include <volley/detail/primitive/reduce.hpp>

#include "ir/indices.hpp"
#include "primitive/segments.hpp"
#include "primitive/sizes.hpp"

namespace volley::detail {
namespace {

/// The two offsets of each segment.
sequence bounds_of(const sequence& offsets) {
  const count segments = offsets.size() - 1;
  return paired(offsets.first(segments), offsets.slice(1, segments));
}

}  // namespace

segment_survey survey_of(call& self, const sequence& offsets, const count& size) {
  const sequence sizes = transformed(bounds_of(offsets), index_type(), [&](const term& bounds) {
    const term begin = member(bounds, 0);
    const term end = member(bounds, 1);
    return choose(check_segment(begin, end, size), index_minus(end, begin), index_literal(-1));
  });
  const sequence numbered = paired(sizes, counting(index_literal(0), sizes.size()));
  const term found = reduce(self, numbered, pair_of(index_literal(0), index_literal(0)), maximum);
  const term are_bad = equals(member(found, 0), index_literal(-1));
  return {choose(are_bad, index_literal(0), sizes.size().as_term()), member(found, 1),
          choose(are_bad, index_literal(0), member(found, 0))};
}

count position_if(call& self, const term& condition, const term& value, const sequence& range) {
  return simplify(self, {choose(condition, value, index_literal(0)), 0, range.size().high()});
}

}  // namespace volley::detail
