#include <volley/detail/primitive/map.hpp>

#include "ir/indices.hpp"
#include "primitive/scan/run_states.hpp"
#include "primitive/segments.hpp"
#include "primitive/sizes.hpp"

namespace volley::detail {

count scan_segments(call& self, const scan_job& job, const sequence& offsets) {
  require_end(self, offsets);
  const sequence out = room_for(self, job.in, job.out);
  if (self.failed()) return map(self, job.in, out);
  if (offsets.size().high() < 2) return out.size();

  const sequence bounds = on_device(self, offsets);
  const term segments = survey_of(self, bounds, out.size()).segments;
  const count first = position_if(self, segments, bounds.load(index_literal(0)), out);
  const count end = position_if(self, segments, bounds.load(segments), out);

  const sequence ends = self.temporary(bool_type(), out.size());
  map(self, repeated(literal(bool_type(), 0), out.size()), ends);
  const auto mark = [&](const term& /*index*/, const term& offset) {
    const term last = index_before(offset);
    return choose(ordered(last, end.as_term()), ends.scattered().store(last, literal(bool_type(), 1)), nothing());
  };
  map(self, bounds, sink(index_type(), bounds.size(), {}, mark));

  const auto store_inside = [&](const window& part, const term& index, const term& value) {
    const term at = index_plus(part.offset.as_term(), index);
    const term is_inside = operate(bool_type(), "&", compare(">=", at, first.as_term()), ordered(at, end.as_term()));
    return choose(is_inside, out.scattered().store(part, index, value), nothing());
  };
  const sequence inside = lazy(out.element(), out.size(), out.origin(), nullptr, store_inside);
  scan(self, restarting_after(ends, {job.in.first(out.size()), inside, job.combine}));
  return out.size();
}

}  // namespace volley::detail
