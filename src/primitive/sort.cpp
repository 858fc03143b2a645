#include "primitive/planners.hpp"

namespace volley::detail {

void plan_sort(plan& steps, const sequence& keys, const std::optional<sequence>& values, const binary& less) {
  const direction order = direction_of(less, keys.element());
  if (order != direction::unknown) return plan_radix_sort(steps, keys, values, order);
  plan_merge_sort(steps, keys, values, less);
}

}  // namespace volley::detail
