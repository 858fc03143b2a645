#include <volley/detail/primitive/map.hpp>

#include "primitive/reduce_runs/reduce_runs.hpp"
#include "primitive/sizes.hpp"
#include "staging/run.hpp"

namespace volley::detail {

void describe(outline& to, const runs_job& job) {
  const auto& [keys, values, keys_out, values_out, total, same, combine] = job;
  to.sized_by(keys.size()).reads(keys).reads(values).writes(total, index_type());
  to.writes(keys_out, keys.element()).writes(values_out, values.element());
  to.function(same, keys.element()).function(combine, values.element());
}

count reduce_runs(call& self, const sequence& keys, const sequence& values, const sequence& keys_out,
                  const sequence& values_out, const binary& same, const binary& combine) {
  require_end(self, keys);
  const sequence folded = fit(self, values, keys.size(), fault::input_too_short);
  sequence labels = as_long_as(self, keys, folded);
  const count size = labels.size();
  if (overlaps(labels, keys_out) || overlaps(labels, values_out)) labels = copy_of(self, labels);
  open_output run_keys(self, keys_out, size);
  open_output run_values(self, values_out, size);

  if (is_idle(self, labels)) return 0;

  const runs_job job{
      labels, folded.first(size), run_keys.target(), run_values.target(), self.temporary(index_type(), 1), same,
      combine};
  run(self, job, plan_reduce_runs);
  const count runs(self.value_of(job.total), 0, size.high());
  // Each output is closed by the full number, so that a short one does not cut the other's marks.
  const count keys_kept = run_keys.close(runs);
  const count values_kept = run_values.close(runs);
  return keys_kept.high() < values_kept.high() ? keys_kept : values_kept;
}

}  // namespace volley::detail
