
#include <algorithm>

#include "primitive/fold_left/fold_left.hpp"
#include "primitive/fold_left/tuning.hpp"
#include "primitive/map/map.hpp"
#include "primitive/slices.hpp"

namespace volley::detail {

namespace {

void fold_at_once(planner& steps, const fold_left_job& job) {
  const type& sum = job.starts.element();
  const shape form = steps.tuned(fold_left_tuning, sum.size, job.starts.size().high());
  recipe description("fold_left/any.cl");
  description.uniform("start_count", job.starts.size()).uniform("size", job.in.size());
  description.input("starts", job.starts).input("in", job.in).function("advance", job.advance, sum, job.in.element());
  description.output("out", job.out, sum).output("trail", job.trail, sum).allow_in_place();
  steps.launch(steps.build(description, form.group), "fold_left",
               looping_groups(form, steps.device(), job.starts.size().high()));
}

void fold_directly(planner& steps, const fold_left_job& job) {
  // As many steps as make a short launch, for one work-item and for the whole device.
  constexpr std::size_t busy_work_items = 64;
  const std::size_t starts = job.starts.size().high();
  const std::size_t size = job.in.size().high();
  const std::size_t lanes = (steps.kernels() == family::cpu ? 4 : busy_work_items) * steps.device().compute_units;
  const std::size_t length =
      std::max(longest_span(steps.device(), 1) / divide_up(std::max<std::size_t>(starts, 1), lanes),
               divide_up(size, most_planned_chunks));
  if (!steps.device().has_watchdog || size <= length) return fold_at_once(steps, job);

  const sequence sums = steps.scratch(job.starts.element(), job.starts.size());
  plan_slices(steps, {job.in, {&job.trail}, nullptr, length}, [&](const chunk& part) {
    const bool is_last = part.first + part.length == size;
    fold_at_once(steps, {part.first == 0 ? job.starts : sums, part.in, job.advance, is_last ? job.out : sums,
                         part.of(job.trail)});
  });
}

void fold_from_copy(planner& steps, fold_left_job job) {
  const sequence copy = steps.scratch(job.in.element(), job.in.size());
  plan_map(steps, {job.in, copy});
  job.in = copy;
  steps.choose({{"left fold", [&](planner& inner) { fold_directly(inner, job); }}});
}

}  // namespace

void plan_fold_left(planner& steps, const fold_left_job& job) {
  steps.choose({{"left fold", [&](planner& inner) { fold_directly(inner, job); }},
                {"through scratch", [&](planner& inner) { fold_from_copy(inner, job); }}});
}

}  // namespace volley::detail
