#include "primitive/reduce_runs.hpp"

#include <algorithm>

#include "primitive/folding.hpp"

namespace volley::detail {

void reduce_runs_by_tiles(plan& steps, const runs_job& job, bool one_pass) {
  const type& key = job.keys.element();
  const type& value = job.values.element();
  const std::size_t size = job.keys.size().high();
  const type& state = pair_type(counter_type(size), value);
  if (steps.kernels() != (one_pass ? family::nvidia : family::portable) || state.size > 32 || key.size > 32)
    return steps.decline();
  shape form = steps.tuned("reduce runs", key.size + value.size, size);
  // Odd against bank conflicts, and few enough for one word of flags.
  form.items = std::min<std::size_t>((form.items - 1) | 1U, 31);

  recipe description(one_pass ? "gpu/reduce_runs_look_back.cl" : "gpu/reduce_runs_spans.cl");
  description.uniform("size", job.keys.size()).input("in", job.keys).input("values", job.values).vectorize();
  description.output("keys_out", job.keys_out, key).output("values_out", job.values_out, value);
  description.output("total", job.total, index_type()).alias("acc", state).define("ITEMS", form.items);
  description.function("same", job.same, key).function("fold", job.combine, value);
  if (one_pass) {
    const std::size_t tiles = divide_up(size, form.tile());
    const tagged_scratch descriptors = look_back_for(steps, tiles, state);
    return steps.launch(steps.build(description, form.group), "reduce_runs", tiles,
                        {descriptors.memory, descriptors.epoch});
  }
  const std::size_t groups = std::max(looping_groups(form, steps.device(), size), divide_up(size, 1U << 31U));
  const storage_ptr partials = groups > 1 ? steps.scratch(groups * state.size) : nullptr;
  const program built = steps.build(description, form.group);
  steps.prepare(built, "fold_spans", groups - 1, {partials});
  steps.launch(built, "reduce_runs", groups, {partials});
}

}  // namespace volley::detail
