#include "primitive/merge/merge.hpp"
#include "primitive/sizes.hpp"
#include "staging/run.hpp"

namespace volley::detail {

void describe(outline& to, const merge_job& job) {
  const auto& [first, second, out, less] = job;
  to.reads(first).reads(second).writes(out, first.element()).function(less, first.element());
}

count merge(call& self, const sequence& first, const sequence& second, const sequence& out, const binary& less) {
  const count needed = first.size() + second.size();
  const sequence to = fit(self, out, needed, fault::output_too_short);
  if (is_idle(self, to)) return 0;
  // If the device finds the output too short the call fails, but the kernel still runs and must stay inside.
  const bool covers_inputs = merges_in_place(first, second, out) && out.size().known() &&
                             out.offset().low() + out.size().low() >= out.from()->extent().high();
  const bool may_be_cut = !covers_inputs && needed.high() > out.size().low();
  const sequence left = may_be_cut ? first.first(simplify(self, smaller(first.size(), to.size()))) : first;
  const sequence right =
      may_be_cut ? second.first(simplify(self, smaller(second.size(), to.size() - left.size()))) : second;
  run(self, merge_job{left, right, to, less}, plan_merge);
  return to.size();
}

// Not by way of `merge`, which could not tell that the output is long enough when the middle is pending.
void inplace_merge(call& self, const sequence& elements, const count& middle, const binary& less) {
  if (is_idle(self, elements)) return;
  run(self, merge_job{elements.first(middle), elements.slice(middle, elements.size() - middle), elements, less},
      plan_merge);
}

}  // namespace volley::detail
