#include <volley/detail/primitive/select.hpp>

#include "primitive/partition/partition.hpp"
#include "primitive/sizes.hpp"
#include "staging/run.hpp"

namespace volley::detail {

void describe(outline& to, const partition_job& job) {
  const auto& [elements, test, total] = job;
  to.updates(elements).function(test, elements.element()).writes(total);
}

count partition(call& self, const sequence& elements, const unary& test) {
  if (is_idle(self, elements)) return 0;
  const partition_job job{elements, test, self.temporary(index_type(), 1)};
  run(self, job, plan_partition);
  return {self.value_of(job.total), 0, elements.size().high()};
}

}  // namespace volley::detail
