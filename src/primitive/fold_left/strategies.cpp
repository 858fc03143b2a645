
#include "primitive/fold_left/fold_left.hpp"
#include "primitive/fold_left/tuning.hpp"
#include "primitive/map/map.hpp"

namespace volley::detail {

namespace {

void fold_directly(planner& steps, const fold_left_job& job) {
  const type& sum = job.starts.element();
  const shape form = steps.tuned(fold_left_tuning, sum.size, job.starts.size().high());
  recipe description("fold_left/any.cl");
  description.uniform("start_count", job.starts.size()).uniform("size", job.in.size());
  description.input("starts", job.starts).input("in", job.in).function("advance", job.advance, sum, job.in.element());
  description.output("out", job.out, sum).output("trail", job.trail, sum).allow_in_place();
  steps.launch(steps.build(description, form.group), "fold_left",
               looping_groups(form, steps.device(), job.starts.size().high()));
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
