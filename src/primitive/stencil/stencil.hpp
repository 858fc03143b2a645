#pragma once

#include <functional>
#include <volley/detail/primitive/images.hpp>

#include "plan/planner.hpp"
#include "staging/bands.hpp"

namespace volley::detail {

/// One weighted sum of neighbours: `weights[k]` goes with the pixel at `p + k - anchor`.
struct weighing {
  sequence weights;  ///< Of `float` or `double`, in row-major order.
  triple extents;
  triple anchor;

  /// Whether it has one of the few shapes that get a GPU kernel of their own.
  [[nodiscard]] bool is_common() const { return extents == triple{1, 3, 3} || extents == triple{1, 5, 5}; }
};

/// A filter between two views with the three axes z, y and x, and the same extents. Nothing is empty.
struct filter_job {
  tensor in;
  tensor out;
  border_rule edges;
  /// How far it reads on either side.
  triple radius;
  /// Gets a loader that takes three offsets. Empty if there are passes.
  std::function<term(const positional&)> function;
  /// Applied one after the other, in the type of the weights. If there are several, each works along one axis and has
  /// weights that add up to 1, and the last works along x.
  per_axis<weighing> passes;
};

void describe(outline& to, const filter_job& job);
void plan_filter(planner& steps, const filter_job& job);

/// Each band is filtered together with its halo, as an image of its own, and only its middle is kept.
void stream_filter(call& self, const filter_job& job);

}  // namespace volley::detail
