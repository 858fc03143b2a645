#include "primitive/segments.hpp"

#include <algorithm>
#include <optional>

#include "ir/indices.hpp"
#include "primitive/planners.hpp"
#include "primitive/scan/run_states.hpp"
#include "primitive/sizes.hpp"
#include "staging/residence.hpp"

namespace volley::detail {

namespace {

/// A segment that is longer than this, and than a sixteenth of the range, is worth a sort of its own.
constexpr std::size_t long_segment = std::size_t{1} << 17U;

/// The two offsets of each segment.
sequence bounds_of(const sequence& offsets) {
  const count segments = offsets.size() - 1;
  return paired(offsets.first(segments), offsets.slice(1, segments));
}

/// What a pass over the offsets finds. If they are bad the call fails, and there are no segments.
struct segment_survey {
  term segments;
  term longest;  ///< Its number, if there are segments.
  term longest_size;
};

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

/// `value` if `condition` holds and otherwise zero, as a position in `range`.
count position_if(call& self, const term& condition, const term& value, const sequence& range) {
  return simplify(self, {choose(condition, value, index_literal(0)), 0, range.size().high()});
}

}  // namespace

count reduce_segments(call& self, const segment_fold_job& job) {
  check_input(self, job.offsets);
  check_input(self, job.in);
  segment_fold_job fitted = job;
  fitted.out = fit(self, job.out, job.offsets.size() - 1, fault::output_too_short);
  if (is_idle(self, fitted.out)) return 0;
  run_resident(self, {&fitted.in, &fitted.offsets}, {&fitted.out},
               [&](plan& steps) { plan_reduce_segments(steps, fitted); });
  return fitted.out.size();
}

count scan_segments(call& self, const scan_job& job, const sequence& offsets) {
  check_input(self, offsets);
  self.depend_on(job.in.dependency());
  const sequence out = fit(self, job.out, job.in.size(), fault::output_too_short);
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

void sort_segments(call& self, const sequence& keys, const sequence& offsets, const binary& less) {
  check_input(self, offsets);
  const bool has_no_keys = is_idle(self, keys);
  if (offsets.size().high() < 2 && !self.failed()) return;
  if (overlaps(offsets, keys)) self.fail({errc::invalid_argument, "the offsets overlap the range"});
  const sequence bounds = on_device(self, offsets);
  const segment_survey found = survey_of(self, bounds, keys.size());
  if (has_no_keys) return;

  // Merging takes a pass for each doubling, and `sort` fewer.
  segment_sort_job job{keys, bounds, found.segments, index_literal(-1), found.longest_size, less};
  std::optional<sequence> longest;
  if (const std::size_t size = keys.size().high(); size > long_segment) {
    const term is_long = ordered(index_constant(std::max(long_segment, size / 16)), found.longest_size);
    job.skipped = choose(is_long, found.longest, job.skipped);
    longest = keys.slice(position_if(self, is_long, bounds.load(found.longest), keys),
                         {choose(is_long, found.longest_size, literal(index_type(), 0)), 0, size});
  }
  const auto sort_all = [&](plan& steps) {
    plan_sort_segments(steps, job);
    if (longest) plan_sort(steps, *longest, std::nullopt, less);
    steps.restartable();
  };
  run_resident(self, {&keys}, {&keys}, [&](plan& steps) { steps.choose({{nullptr, sort_all}}); });
}

}  // namespace volley::detail
