#include <volley/detail/primitive/map.hpp>

#include "ir/indices.hpp"
#include "primitive/scan/scan.hpp"
#include "primitive/sizes.hpp"
#include "staging/streaming.hpp"

namespace volley::detail {
namespace {

/// `out`, with its last element also stored in `last`.
sequence keeping_last(const sequence& out, const sequence& last) {
  const auto store = [=](const window& part, const term& index, const term& value) {
    const term stored = index_plus((part.offset + 1).as_term(), index);
    return sequenced(out.store(part, index, value),
                     choose(equals(stored, out.size().as_term()), last.store(index_literal(0), value), nothing()));
  };
  return lazy(last.element(), out.size(), out.origin(), nullptr, store);
}

void stream_scan(call& self, const scan_job& job) {
  for_each_chunk(self, {job.in, {&job.out}, &job.in.element()},
                 [&](pipeline& pipe, const chunk& part) { return pipe.pass(chunk_of(job, part), plan_scan); });
}

}  // namespace

void describe(outline& to, const scan_job& job) {
  const auto& [in, out, combine, init, exclusive, total] = job;
  const type& accumulator = in.element();
  to.sized_by(in.size()).reads(in).writes(out, accumulator).function(combine, accumulator);
  to.value(init).number(exclusive ? 1 : 0).writes(total, accumulator);
}

scan_job chunk_of(const scan_job& job, const chunk& part) {
  scan_job own{part.in, part.of(job.out), job.combine, part.before ? part.before : job.init, job.exclusive, job.total};
  if (part.after && own.init) own.total = part.after;
  if (part.after && !own.init) own.out = keeping_last(own.out, *part.after);
  return own;
}

count scan(call& self, const scan_job& job) {
  scan_job fitted = job;
  fitted.out = room_for(self, job.in, job.out);
  fitted.in = job.in.first(fitted.out.size());
  if (is_idle(self, fitted.in)) {
    if (job.total) map(self, repeated(job.init, 1), *job.total);
    return 0;
  }
  run(self, fitted, plan_scan, stream_scan);
  return fitted.out.size();
}

}  // namespace volley::detail
