#include "primitive/folding.hpp"
#include "primitive/planners.hpp"

namespace volley::detail {

namespace {

void reduce_spans(plan& steps, const sequence& in, const term& init, const binary& combine, const sequence& result,
                  bool one_group) {
  const type& accumulator = in.element();
  const bool on_cpu = steps.kernels() == family::cpu;
  shape form = steps.tuned("reduce", accumulator.size, in.size().high());
  recipe description(on_cpu ? "cpu/reduce.cl" : "gpu/reduce.cl");
  describe_fold(description, in, combine);
  if (!on_cpu) {
    const std::size_t run = description.vectorize();
    form.items = divide_up(form.items, run) * run;
    description.define("ITEMS", form.items);
  }
  description.uniform("init", init).output("result", result, accumulator);
  const std::size_t groups = one_group ? 1 : looping_groups(form, steps.device(), in.size().high());
  const storage_ptr partials = groups > 1 ? steps.scratch(groups * accumulator.size) : nullptr;
  const program built = steps.build(description, form.group);
  if (groups == 1 || steps.kernels() == family::nvidia) {
    return steps.launch(built, "reduce", groups, {partials, groups > 1 ? steps.zeroed_scratch(4) : nullptr});
  }
  steps.prepare(built, "reduce", groups, {partials, storage_ptr()});
  steps.launch(built, "finish", 1, {partials, static_cast<std::uint32_t>(groups)});
}

}  // namespace

void plan_reduce(plan& steps, const sequence& in, const term& init, const binary& combine, const sequence& result) {
  steps.choose({{"reduce", [&](plan& inner) { reduce_spans(inner, in, init, combine, result, false); }},
                {"reduce in one group", [&](plan& inner) { reduce_spans(inner, in, init, combine, result, true); }}});
}

}  // namespace volley::detail
