#include "primitive/segmented_reduce/segmented_reduce.hpp"
#include "primitive/sizes.hpp"
#include "staging/run.hpp"

namespace volley::detail {

void describe(outline& to, const segment_fold_job& job) {
  const auto& [in, offsets, out, init, combine, trusted] = job;
  to.reads(in)
      .reads(offsets)
      .writes(out, in.element())
      .value(init)
      .function(combine, in.element())
      .number(trusted ? 1 : 0);
}

count reduce_segments(call& self, const segment_fold_job& job) {
  require_end(self, job.offsets);
  require_end(self, job.in);
  segment_fold_job fitted = job;
  fitted.out = fit(self, job.out, job.offsets.size() - 1, fault::output_too_short);
  if (is_idle(self, fitted.out)) return 0;
  run(self, fitted, plan_reduce_segments);
  return fitted.out.size();
}

}  // namespace volley::detail
