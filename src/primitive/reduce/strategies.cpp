
#include "primitive/folding.hpp"
#include "primitive/reduce/reduce.hpp"
#include "primitive/reduce/tuning.hpp"
#include "primitive/slices.hpp"

namespace volley::detail {

namespace {

void reduce_spans(planner& steps, const reduce_job& job, bool one_group) {
  const auto& [in, init, combine, result] = job;
  const std::size_t size = steps.size_class(in.size());
  const type& accumulator = in.element();
  const bool on_cpu = steps.kernels() == family::cpu;
  shape form = steps.tuned(reduce_tuning, accumulator.size, size);
  recipe description(on_cpu ? "reduce/cpu.cl" : "reduce/gpu.cl");
  describe_fold(description, in, combine);
  if (on_cpu) {
    description.follow_rows();
  } else {
    const std::size_t run = description.vectorize();
    form.items = divide_up(form.items, run) * run;
    description.define("ITEMS", form.items);
  }
  description.uniform("init", init).output("result", result, accumulator);
  const std::size_t groups =
      one_group ? steps.lone_group(form.group, size) : looping_groups(form, steps.device(), size);
  const bool one_launch = !one_group && passes_between_groups(steps, accumulator);
  if (!on_cpu) description.define("ONE_LAUNCH", one_launch ? 1 : 0);
  if (one_launch) {
    const tagged_scratch state = descriptors_for(steps, groups);
    return steps.launch(steps.build(description, form.group), "reduce", groups, {state.memory, state.epoch});
  }
  const storage_ptr partials = groups > 1 ? steps.scratch(groups * accumulator.size) : nullptr;
  const program built = steps.build(description, form.group);
  if (groups == 1) return steps.launch(built, "reduce", 1, {partials});
  steps.prepare(built, "reduce", groups, {partials});
  steps.launch(built, "finish", 1, {partials, static_cast<std::uint32_t>(groups)});
}

}  // namespace

void plan_reduce(planner& steps, const reduce_job& job) {
  const auto in_slices = [&](planner& inner) {
    plan_slices(inner, {job.in, {}, &job.in.element()},
                [&](const chunk& part) { plan_reduce(inner, chunk_of(job, part)); });
  };
  steps.choose({{"reduce", [&](planner& inner) { reduce_spans(inner, job, false); }},
                {"reduce in one group", [&](planner& inner) { reduce_spans(inner, job, true); }},
                {"in slices", in_slices}});
}

}  // namespace volley::detail
