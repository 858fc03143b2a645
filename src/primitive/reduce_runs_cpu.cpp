// Launches kernels/cpu/reduce_runs.cl.
#include "primitive/cpu_passes.hpp"
#include "primitive/folding.hpp"
#include "primitive/reduce_runs.hpp"

namespace volley::detail {

void reduce_runs_by_spans(plan& steps, const runs_job& job) {
  if (steps.kernels() != family::cpu) return steps.decline();
  const type& key = job.keys.element();
  const type& value = job.values.element();
  const type& summary = pair_type(index_type(), value);
  const std::size_t size = job.keys.size().high();
  const shape form = steps.tuned("reduce runs", key.size + value.size, size);

  recipe description("cpu/reduce_runs.cl");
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

}  // namespace volley::detail
