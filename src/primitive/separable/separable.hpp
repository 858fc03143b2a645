#pragma once

#include <optional>

#include "primitive/filters.hpp"

namespace volley::detail {

/// A filter that goes along one axis after the other: a weighted sum, or else the least or the greatest of a box. No
/// radius is more than the extent of its axis.
struct separable_job {
  static void plan(planner& steps, const separable_job& job);

  filter_area area;
  /// Of `float` or `double`: `2 * radius + 1` for z, then for y and then for x. Each axis's add up to 1.
  std::optional<sequence> weights;
  bool takes_greatest;
};

void describe(outline& to, const separable_job& job);

}  // namespace volley::detail
