#pragma once

#include <functional>
#include <optional>

#include "primitive/filters.hpp"

namespace volley::detail {

/// One weighted sum of neighbours: `weights[k]` goes with the pixel at `p + k - anchor`.
struct weighing {
  sequence weights;  ///< Of `float` or `double`, in row-major order.
  triple extents;
  triple anchor;

  /// Whether it has one of the few shapes that get a GPU kernel of their own.
  [[nodiscard]] bool is_common() const { return extents == triple{1, 3, 3} || extents == triple{1, 5, 5}; }
};

/// A filter that reads a box of pixels for each result: a function, a weighted sum or, with neither, the median.
struct stencil_job {
  static void plan(planner& steps, const stencil_job& job);

  filter_area area;
  /// Gets a loader that takes three offsets.
  std::function<term(const positional&)> function = {};
  std::optional<weighing> sum = {};
  bool wants_long_columns = false;
};

void describe(outline& to, const stencil_job& job);

}  // namespace volley::detail
