#include "primitive/reduce_runs.hpp"

#include <algorithm>
#include <limits>

#include "primitive/folding.hpp"

namespace volley::detail {

void reduce_runs_in_one_pass(plan& steps, const runs_job& job) {
  const type& key = job.keys.element();
  const type& value = job.values.element();
  const std::size_t size = job.keys.size().high();
  const type& state = pair_type(unsigned_type(size <= std::numeric_limits<std::uint32_t>::max() ? 4 : 8), value);
  if (!passes_between_groups(steps, state) || key.size > 32) return steps.decline();
  shape form = steps.tuned("reduce runs", key.size + value.size, size);
  // Odd against bank conflicts, and few enough for one word of flags.
  form.items = std::min<std::size_t>((form.items - 1) | 1U, 31);

  recipe description("gpu/reduce_runs_look_back.cl");
  description.uniform("size", job.keys.size()).input("in", job.keys).input("values", job.values).vectorize();
  description.output("keys_out", job.keys_out, key).output("values_out", job.values_out, value);
  description.output("total", job.total, index_type()).alias("acc", state).define("ITEMS", form.items);
  description.function("same", job.same, key).function("fold", job.combine, value);
  const std::size_t tiles = divide_up(size, form.tile());
  const tagged_scratch descriptors = look_back_for(steps, tiles, state);
  steps.launch(steps.build(description, form.group), "reduce_runs", tiles, {descriptors.memory, descriptors.epoch});
}

}  // namespace volley::detail
