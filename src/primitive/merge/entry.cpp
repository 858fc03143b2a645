#include <volley/detail/algorithm/rearrange.hpp>

#include "primitive/planners.hpp"
#include "primitive/sizes.hpp"
#include "staging/residence.hpp"

namespace volley::detail {

// Not by way of `merge`, which could not tell that the output is long enough when the middle is pending.
void inplace_merge(call& self, const sequence& elements, const count& middle, const binary& less) {
  if (is_idle(self, elements)) return;
  run_resident(self, {&elements}, {&elements}, [&](plan& steps) {
    plan_merge(steps, elements.first(middle), elements.slice(middle, elements.size() - middle), elements, less);
  });
}

}  // namespace volley::detail
