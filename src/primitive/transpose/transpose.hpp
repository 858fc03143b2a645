#pragma once

#include "plan/planner.hpp"

namespace volley::detail {

/// Copies in tiles, or declines unless the two are views whose neighbours lie along different axes.
void plan_tiled_copy(planner& steps, const sequence& in, const sequence& out);

}  // namespace volley::detail
