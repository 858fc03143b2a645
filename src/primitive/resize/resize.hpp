#pragma once

#include "plan/planner.hpp"

namespace volley::detail {

/// Between two views with the same number of axes.
struct resize_job {
  tensor in;
  tensor out;
  /// The type in which to interpolate, or null to take the nearest pixel.
  const type* weight;
};

/// Whether neighbouring pixels share enough work for a kernel of its own. Only such a job is planned.
bool suits_strips(const resize_job& job);

void describe(outline& to, const resize_job& job);
void plan_resize(planner& steps, const resize_job& job);

/// The output's pixels, each worked out by itself.
sequence resized_pixels(const resize_job& job);

}  // namespace volley::detail
