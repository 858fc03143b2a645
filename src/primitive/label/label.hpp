#pragma once

#include "plan/planner.hpp"

namespace volley::detail {

/// The kernels number pixels and nodes in 31 bits.
inline constexpr std::size_t most_labelled_pixels = std::size_t{1} << 31U;

/// Numbers the regions of an image that is not empty.
struct label_job {
  sequence in;  ///< Whether each pixel is set, in row-major order.
  sequence out;
  /// The pixels of a row, of which there are several unless there is only one in all, and those of a plane.
  std::size_t width;
  std::size_t plane;
  sequence total;  ///< Takes the number of regions, as a `uint`.
};

void describe(outline& to, const label_job& job);
void plan_label(planner& steps, const label_job& job);

}  // namespace volley::detail
