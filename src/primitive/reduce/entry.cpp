#include <volley/detail/primitive/map.hpp>

#include "primitive/reduce/reduce.hpp"
#include "primitive/sizes.hpp"
#include "staging/streaming.hpp"

namespace volley::detail {
namespace {

void stream_reduce(call& self, const reduce_job& job) {
  for_each_chunk(self, {job.in, {}, &job.in.element()},
                 [&](pipeline& pipe, const chunk& part) { return pipe.pass(chunk_of(job, part), plan_reduce); });
}

}  // namespace

void describe(outline& to, const reduce_job& job) {
  const auto& [in, init, combine, result] = job;
  to.sized_by(in.size()).reads(in).value(init).function(combine, in.element()).writes(result, in.element());
}

reduce_job chunk_of(const reduce_job& job, const chunk& part) {
  return {part.in, part.before ? part.before : job.init, job.combine, part.after.value_or(job.result)};
}

term reduce(call& self, const sequence& in, const term& init, const binary& combine) {
  if (is_idle(self, in)) return evaluate(self, init);
  const reduce_job job{converted(in, type_of(init)), init, combine, self.temporary(type_of(init), 1)};
  run(self, job, plan_reduce, stream_reduce);
  return self.value_of(job.result);
}

}  // namespace volley::detail
