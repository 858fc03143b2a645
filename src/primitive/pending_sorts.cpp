#include "primitive/planners.hpp"

namespace volley::detail {

void plan_merge(plan& steps, const sequence&, const sequence&, const sequence&, const binary&) { steps.decline(); }

void plan_merge_sort(plan& steps, const sequence&, const std::optional<sequence>&, const binary&) { steps.decline(); }

void plan_radix_sort(plan& steps, const sequence&, const std::optional<sequence>&, direction) { steps.decline(); }

}  // namespace volley::detail
