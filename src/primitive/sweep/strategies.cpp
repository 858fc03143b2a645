#include <algorithm>
#include <bit>
#include <span>

#include "primitive/sweep/sweep.hpp"
#include "primitive/sweep/tuning.hpp"

namespace volley::detail {
namespace {

/// With fewer than this to each work-item, a further part costs more than it saves.
constexpr std::size_t fewest_items = 4;

/// Gives the positions that a work-item takes at a time.
std::size_t add_pass(recipe& description, const sweep_pass& pass, const shape& form) {
  description.variable("values", pass.values).uniform("keep", pass.keep).uniform("proceeds", pass.proceeds);
  description.uniform("positions", pass.size).input("in", pass.in).output("out", pass.out, pass.out.element());
  const std::size_t share = pass.in.size().high() / (pass.parts * form.group);
  std::size_t items = description.loops() ? 1 : std::clamp<std::size_t>(std::bit_floor(share), 1, form.items);
  if (form.group > 1 && items >= fewest_items) {
    const std::size_t run = description.vectorize();
    items = divide_up(items, run) * run;
  }
  description.define("ITEMS", form.group > 1 ? items : 1)
      .define("FOLDS", pass.before ? 1 : 0)
      .define("SUMS", pass.sums ? 1 : 0);
  description.function("work_out", pass.work_out, pass.before ? pass.before->partials.element() : bool_type());
  if (pass.before) {
    const auto& [neutral, combine, partials] = *pass.before;
    description.uniform("neutral_before", neutral).function("combine_before", combine, type_of(neutral));
    description.uniform("sums_before", partials.size()).input("before", partials.scattered());
  }
  if (pass.sums) {
    const auto& [neutral, combine, partials] = *pass.sums;
    description.uniform("neutral", neutral).function("combine", combine, type_of(neutral));
    description.output("sum", partials.scattered(), type_of(neutral));
  }
  return items;
}

void launch_together(planner& steps, std::span<const sweep_pass> passes, bool repeats, bool runs_on) {
  const bool on_cpu = steps.kernels() == family::cpu;
  const bool waits = passes.size() > 1 || repeats;
  if (waits && (on_cpu ? passes[0].parts > 1 : !steps.can().progress)) return steps.decline();
  const shape form = steps.tuned(sweep_tuning, 1, passes[0].in.size().high());
  recipe description(on_cpu ? "sweep/cpu.cl" : "sweep/gpu.cl");
  std::size_t widest = 1;
  std::vector<std::size_t> items;
  for (const sweep_pass& each : passes) {
    items.push_back(add_pass(description.section(on_cpu ? "sweep/pass_cpu.cl" : "sweep/pass_gpu.cl"), each, form));
    for (const std::optional<partial_sums>* sums : {&each.before, &each.sums})
      widest = std::max(widest, *sums ? (*sums)->partials.element().size : 0);
  }
  description.section(nullptr).define("PASSES", passes.size()).define("WAITS", waits ? 1 : 0).define("WIDEST", widest);
  // Only with equal tiles does a part have the same positions in both passes.
  description.define("RUNS_ON", runs_on && items.front() == items.back() ? 1 : 0);
  const storage_ptr tickets = waits && !on_cpu ? steps.zeroed_scratch(256) : nullptr;
  steps.launch(steps.build(description, form.group), "sweep", passes[0].parts, {tickets, extra_argument::bound_size()});
}

}  // namespace

void describe(outline& to, const sweep_job& job) {
  to.number(job.repeats ? 1 : 0).number(job.runs_on ? 1 : 0);
  for (const auto& [before, work_out, values, keep, proceeds, size, in, out, sums, parts] : job.passes) {
    to.number(parts).number(before ? 1 : 0).number(sums ? 1 : 0);
    if (before) to.value(before->neutral).function(before->combine, before->partials.element()).reads(before->partials);
    to.function(work_out, before ? before->partials.element() : bool_type());
    to.value(values).value(keep).value(proceeds).value(size).reads(in).writes(out);
    if (sums) to.value(sums->neutral).function(sums->combine, sums->partials.element()).writes(sums->partials);
  }
}

void plan_sweep(planner& steps, const sweep_job& job) {
  const auto together = [&](planner& inner) {
    job.passes.size() > 1 || job.repeats ? launch_together(inner, job.passes, job.repeats, job.runs_on)
                                         : inner.decline();
  };
  const auto apart = [&](planner& inner) {
    for (const sweep_pass& each : job.passes)
      inner.choose({{"merged pass", [&](planner& own) { launch_together(own, {&each, 1}, false, false); }}});
  };
  steps.choose({{one_launch, together}, {nullptr, apart}});
}

std::size_t sweep_parts(const context_state& context, std::size_t size, bool loops, bool in_one_launch) {
  const device_facts& device = context.driver->device();
  const family kernels = context.kernels.first;
  if (in_one_launch && kernels == family::cpu) return 1;
  using rows = std::span<const tuning>;
  shape form = tuned_shape(loops ? rows(sweep_loops_tuning) : rows(sweep_tuning), kernels, context, 1, size, 0);
  // Every part takes a ticket at each pass.
  if (in_one_launch) form.per_unit = 2;
  if (kernels != family::cpu) form.items = std::min(form.items, fewest_items);
  return looping_groups(form, device, size);
}

bool may_share_launch(const context_state& context, std::size_t size, bool loops) {
  const bool on_cpu = context.kernels.first == family::cpu;
  const std::size_t longest = on_cpu ? longest_shared_on_cpu : longest_shared_on_gpu;
  return (on_cpu || context.kernels.allowed.progress) && size <= longest / (loops ? 16 : 1);
}

}  // namespace volley::detail
