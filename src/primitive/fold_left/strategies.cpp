#include "primitive/fold_left/fold_left.hpp"

#include "primitive/planners.hpp"

namespace volley::detail {

namespace {

void fold_directly(plan& steps, const fold_left_job& job) {
  const type& sum = job.starts.element();
  const shape form = steps.tuned("fold_left", sum.size, job.starts.size().high());
  recipe description("fold_left/any.cl");
  description.uniform("start_count", job.starts.size()).uniform("size", job.in.size());
  description.input("starts", job.starts).input("in", job.in).function("advance", job.advance, sum, job.in.element());
  description.output("out", job.out, sum).output("trail", job.trail, sum).allow_in_place();
  steps.launch(steps.build(description, form.group), "fold_left",
               looping_groups(form, steps.device(), job.starts.size().high()));
}

void fold_from_copy(plan& steps, fold_left_job job) {
  const sequence copy = steps.scratch(job.in.element(), job.in.size());
  plan_map(steps, job.in, copy);
  job.in = copy;
  steps.choose({{"left fold", [&](plan& inner) { fold_directly(inner, job); }}});
}

}  // namespace

void plan_fold_left(plan& steps, const fold_left_job& job) {
  steps.choose({{"left fold", [&](plan& inner) { fold_directly(inner, job); }},
                {"through scratch", [&](plan& inner) { fold_from_copy(inner, job); }}});
}

}  // namespace volley::detail
