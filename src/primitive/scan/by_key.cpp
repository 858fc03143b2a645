// The scan that starts again with each run of equal keys. Where its own kernel does not serve, it is a scan of states.
#include "primitive/folding.hpp"
#include "primitive/scan/run_states.hpp"
#include "primitive/scan/scan.hpp"
#include "primitive/scan/tuning.hpp"
#include "primitive/sizes.hpp"
#include "staging/run.hpp"

namespace volley::detail {

namespace {

struct keyed_scan_job {
  scan_job values;
  sequence keys;
  binary same;

  [[nodiscard]] scan_job of_states() const { return restarting_after(run_ends(keys, same), values); }
};

void describe(outline& to, const keyed_scan_job& job) {
  const auto& [values, keys, same] = job;
  describe(to, values);
  to.reads(keys).function(same, keys.element());
}

void scan_runs_by_tiles(planner& steps, const keyed_scan_job& job) {
  const auto& [values, keys, same] = job;
  const type& value = values.in.element();
  const std::size_t size = steps.size_class(values.in.size());
  const type& state = pair_type(counter_type(size), value);
  if (!passes_between_groups(steps, state) || keys.element().size > 32) return steps.decline();
  shape form = steps.tuned(scan_runs_tuning, keys.element().size + value.size, size);
  form.items = odd_flagged_items(form);

  recipe description("scan/gpu_runs.cl");
  description.uniform("size", values.in.size()).input("in", keys).input("values", values.in);
  description.output("out", values.out, value).vectorize();
  description.alias("acc", state).function("same", same, keys.element()).function("fold", values.combine, value);
  description.define("ITEMS", form.items).define("EXCLUSIVE", values.exclusive ? 1 : 0);
  if (values.exclusive) description.uniform("init", values.init);
  // A tile also reads the last key of the one before.
  if (steps.can().progress && !overlaps(keys, values.out)) description.allow_in_place();
  launch_looking_back(steps, description, "scan_runs", form, size);
}

void plan_keyed_scan(planner& steps, const keyed_scan_job& job) {
  steps.choose({{"scan by key", [&](planner& inner) { scan_runs_by_tiles(inner, job); }},
                {nullptr, [&](planner& inner) { plan_scan(inner, job.of_states()); }}});
}

void stream_keyed_scan(call& self, const keyed_scan_job& job) { scan(self, job.of_states()); }

}  // namespace

count scan_runs(call& self, const scan_job& job, const sequence& keys, const binary& same) {
  keyed_scan_job fitted{job, keys, same};
  const sequence values = fit(self, job.in, keys.size(), fault::input_too_short);
  fitted.values.out = room_for(self, values, job.out);
  fitted.values.in = values.first(fitted.values.out.size());
  fitted.keys = as_long_as(self, keys, fitted.values.in);
  if (is_idle(self, fitted.values.in)) return 0;
  run(self, fitted, plan_keyed_scan, stream_keyed_scan);
  return fitted.values.out.size();
}

}  // namespace volley::detail
