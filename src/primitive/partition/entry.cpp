#include "primitive/partition/partition.hpp"

#include <volley/detail/algorithm/rearrange.hpp>

#include "primitive/sizes.hpp"
#include "staging/residence.hpp"

namespace volley::detail {

count partition(call& self, const sequence& elements, const unary& test) {
  if (is_idle(self, elements)) return 0;
  const sequence total = self.temporary(index_type(), 1);
  run_resident(self, {&elements}, {&elements}, [&](plan& steps) { plan_partition(steps, elements, test, total); });
  return {self.value_of(total), 0, elements.size().high()};
}

}  // namespace volley::detail
