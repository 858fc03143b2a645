

#include "ir/indices.hpp"
#include "primitive/cpu_passes.hpp"
#include "primitive/folding.hpp"
#include "primitive/reduce_runs/reduce_runs.hpp"
#include "primitive/reduce_runs/tuning.hpp"
#include "primitive/scan/run_states.hpp"
#include "primitive/scan/scan.hpp"

namespace volley::detail {

namespace {

void reduce_runs_by_tiles(planner& steps, const runs_job& job) {
  const type& key = job.keys.element();
  const type& value = job.values.element();
  const std::size_t size = steps.size_class(job.keys.size());
  const type& state = pair_type(counter_type(size), value);
  if (!passes_between_groups(steps, state) || key.size > 32) return steps.decline();
  shape form = steps.tuned(reduce_runs_tuning, key.size + value.size, size);
  form.items = odd_flagged_items(form);

  recipe description("reduce_runs/gpu.cl");
  description.uniform("size", job.keys.size()).input("in", job.keys).input("values", job.values).vectorize();
  description.output("keys_out", job.keys_out, key).output("values_out", job.values_out, value);
  description.output("total", job.total, index_type()).alias("acc", state).define("ITEMS", form.items);
  description.function("same", job.same, key).function("fold", job.combine, value);
  launch_looking_back(steps, description, "reduce_runs", form, size);
}

void reduce_runs_by_spans(planner& steps, const runs_job& job) {
  const type& key = job.keys.element();
  const type& value = job.values.element();
  const type& summary = pair_type(index_type(), value);
  const std::size_t size = steps.size_class(job.keys.size());
  const shape form = steps.tuned(reduce_runs_tuning, key.size + value.size, size);

  recipe description("reduce_runs/cpu.cl");
  describe_fold(description, job.values, job.combine);
  description.input("keys", job.keys).function("same", job.same, key).alias("summary", summary);
  description.output("keys_out", job.keys_out, key).output("values_out", job.values_out, value);
  description.output("total", job.total, index_type());
  const std::size_t spans = looping_groups(form, steps.device(), size);
  const std::size_t halves = first_pass_groups(steps, spans);
  const storage_ptr summaries = halves > 0 ? steps.scratch(halves * summary.size) : nullptr;
  const program built = steps.build(description, 1);
  steps.prepare(built, "sum_up_spans", halves, {summaries});
  steps.launch(built, "reduce_runs", spans, {summaries});
}

void reduce_runs_by_scan(planner& steps, const runs_job& job) {
  const sequence states = run_states(job.values, run_ends(job.keys, job.same));
  const type& state = states.element();
  // A run's key is that of its first element.
  const sequence results = sink(state, job.keys.size(), states.origin(), [&](const term& index, const term& scanned) {
    const term zero = index_literal(0);
    const term next = index_after(index);
    const term ended = convert(index_type(), runs_ended(scanned));
    const term first_key = choose(equals(index, zero), job.keys_out.store(zero, job.keys.load(zero)), nothing());
    const term next_key =
        choose(ordered(next, job.keys.size().as_term()), job.keys_out.store(ended, job.keys.load(next)), nothing());
    const term value = job.values_out.store(index_before(ended), member(scanned, 1));
    return sequenced(first_key, choose(ends_run(scanned), sequenced(value, next_key), nothing()));
  });

  plan_scan(steps, {.in = states,
                    .out = results,
                    .combine = combining_states(job.combine),
                    .init = first_state(state, zero_of(job.values.element())),
                    .total = transforming(job.total, state, runs_ended)});
}

}  // namespace

void plan_reduce_runs(planner& steps, const runs_job& job) {
  const auto directly = [&](planner& inner) {
    inner.kernels() == family::cpu ? reduce_runs_by_spans(inner, job) : reduce_runs_by_tiles(inner, job);
  };
  steps.choose({{"reduce by key", directly}, {nullptr, [&](planner& inner) { reduce_runs_by_scan(inner, job); }}});
}

}  // namespace volley::detail
