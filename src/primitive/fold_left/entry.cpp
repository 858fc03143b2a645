
#include <volley/detail/primitive/fold_left.hpp>

#include "primitive/fold_left/fold_left.hpp"
#include "primitive/sizes.hpp"
#include "staging/run.hpp"

namespace volley::detail {

void describe(outline& to, const fold_left_job& job) {
  const auto& [starts, in, advance, out, trail] = job;
  const type& sum = starts.element();
  to.reads(starts).reads(in).function(advance, sum, in.element()).writes(out, sum).writes(trail, sum);
}

void run_folds(call& self, const fold_left_job& job) {
  require_end(self, job.in);
  run(self, job, plan_fold_left);
}

term fold_left(call& self, const sequence& in, const term& init, const binary& advance) {
  const sequence cell = self.temporary(type_of(init), 1);
  run_folds(self, {repeated(init, 1), in, advance, cell});
  return self.value_of(cell);
}

count scan_left(call& self, const sequence& in, const sequence& out, const binary& advance) {
  const sequence to = room_for(self, in, out);
  const sequence from = in.first(to.size());
  if (is_idle(self, from)) return 0;
  // The state says whether there is a sum yet.
  const term start = pair_of(zero_of(in.element()), literal(bool_type(), 0));
  const auto extend = [&](const term& state, const term& value) {
    return pair_of(choose(member(state, 1), advance(member(state, 0), value), value), literal(bool_type(), 1));
  };
  run_folds(self, {repeated(start, 1), from, extend, discarding().first(1),
                   transforming(to, type_of(start), [](const term& state) { return member(state, 0); })});
  return to.size();
}

}  // namespace volley::detail
