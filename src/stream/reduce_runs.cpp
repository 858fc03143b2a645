#include "primitive/reduce_runs.hpp"

#include "primitive/planners.hpp"
#include "stream/residence.hpp"
#include "stream/run_states.hpp"
#include "stream/sizes.hpp"

namespace volley::detail {

namespace {

void reduce_runs_by_scan(plan& steps, const runs_job& job) {
  const sequence states = run_states(job.values, run_ends(job.keys, job.same));
  const type& state = states.element();
  // A run's key is that of its first element.
  const sequence results = sink(state, job.keys.size(), states.origin(), [&](const term& index, const term& scanned) {
    const term zero = literal(index_type(), 0);
    const term next = operate(index_type(), "+", index, literal(index_type(), 1));
    const term ended = convert(index_type(), runs_ended(scanned));
    const term first_key = choose(equals(index, zero), job.keys_out.store(zero, job.keys.load(zero)), nothing());
    const term next_key =
        choose(ordered(next, job.keys.size().as_term()), job.keys_out.store(ended, job.keys.load(next)), nothing());
    const term value =
        job.values_out.store(operate(index_type(), "-", ended, literal(index_type(), 1)), member(scanned, 1));
    return sequenced(first_key, choose(ends_run(scanned), sequenced(value, next_key), nothing()));
  });

  plan_scan(steps, {.in = states,
                    .out = results,
                    .combine = combining_states(job.combine),
                    .init = first_state(state, zero_of(job.values.element())),
                    .total = transforming(job.total, state, runs_ended)});
}

}  // namespace

count reduce_runs(call& self, const sequence& keys, const sequence& values, const sequence& keys_out,
                  const sequence& values_out, const binary& same, const binary& combine) {
  check_input(self, keys);
  const sequence folded = fit(self, values, keys.size(), fault::input_too_short);
  const count size = self.failed() ? keys.size() : folded.size();
  sequence labels = keys.first(size);
  if (overlaps(labels, keys_out) || overlaps(labels, values_out)) labels = copy_of(self, labels);
  open_output run_keys(self, keys_out, size);
  open_output run_values(self, values_out, size);

  if (size.high() == 0 && !self.failed()) return 0;

  const sequence total = self.temporary(index_type(), 1);
  const sequence used = folded.first(size);
  const runs_job job{labels, used, run_keys.target(), run_values.target(), total, same, combine};
  run_resident(self, {&labels, &used}, {&job.keys_out, &job.values_out}, [&](plan& steps) {
    steps.choose({{"single-pass reduce by key", [&](plan& inner) { reduce_runs_by_tiles(inner, job, true); }},
                  {"two-pass reduce by key", [&](plan& inner) { reduce_runs_by_tiles(inner, job, false); }},
                  {"two-pass reduce by key", [&](plan& inner) { reduce_runs_by_spans(inner, job); }},
                  {nullptr, [&](plan& inner) { reduce_runs_by_scan(inner, job); }}});
  });
  const count runs(self.value_of(total), 0, size.high());
  return run_values.close(run_keys.close(runs));
}

}  // namespace volley::detail
