#pragma once

#include "primitive/tensor_planners.hpp"

namespace volley::detail {

/// A filter between two views with three axes and the same extents.
struct banded_job {
  tensor in;
  tensor out;
  /// How far an output pixel lies from the inputs that it depends on, at most.
  triple halo;
  bool wraps;
  std::function<void(plan&, const tensor& in, const tensor& out)> filter;
};

/// Runs it on views of host memory that do not fit the device. Each band is filtered together with its halo, as an
/// image of its own, and only its middle is kept.
void filter_in_bands(call& self, const banded_job& job);

}  // namespace volley::detail
