#include <volley/detail/primitive/scan_runs.hpp>

#include "primitive/reduce_runs/reduce_runs.hpp"
#include "primitive/scan/run_states.hpp"
#include "primitive/sizes.hpp"
#include "staging/residence.hpp"

namespace volley::detail {

count reduce_runs(call& self, const sequence& keys, const sequence& values, const sequence& keys_out,
                  const sequence& values_out, const binary& same, const binary& combine) {
  check_input(self, keys);
  const sequence folded = fit(self, values, keys.size(), fault::input_too_short);
  sequence labels = as_long_as(self, keys, folded);
  const count size = labels.size();
  if (overlaps(labels, keys_out) || overlaps(labels, values_out)) labels = copy_of(self, labels);
  open_output run_keys(self, keys_out, size);
  open_output run_values(self, values_out, size);

  if (size.high() == 0 && !self.failed()) return 0;

  const sequence total = self.temporary(index_type(), 1);
  const sequence used = folded.first(size);
  const runs_job job{labels, used, run_keys.target(), run_values.target(), total, same, combine};
  run_resident(self, {&labels, &used}, {&job.keys_out, &job.values_out},
               [&](plan& steps) { plan_reduce_runs(steps, job); });
  const count runs(self.value_of(total), 0, size.high());
  // Each output is closed by the full number, so that a short one does not cut the other's marks.
  const count keys_kept = run_keys.close(runs);
  const count values_kept = run_values.close(runs);
  return keys_kept.high() < values_kept.high() ? keys_kept : values_kept;
}

count scan_runs(call& self, const scan_job& job, const sequence& keys, const binary& same) {
  self.depend_on(keys.dependency());
  scan_job fitted = job;
  fitted.in = fit(self, job.in, keys.size(), fault::input_too_short);
  return scan(self, restarting_after(run_ends(as_long_as(self, keys, fitted.in), same), fitted));
}

}  // namespace volley::detail
