#include "primitive/planners.hpp"

namespace volley::detail {

void plan_radix_sort(plan& steps, const sequence&, const std::optional<sequence>&, direction) { steps.decline(); }

}  // namespace volley::detail
