#pragma once

#include "primitive/plan.hpp"

namespace volley::detail {

struct runs_job {
  const sequence& keys;
  const sequence& values;
  const sequence& keys_out;
  const sequence& values_out;
  const sequence& total;  ///< One element, which gets the number of runs.
  const binary& same;
  const binary& combine;
};

/// A strategy's body. It declines large elements, and all kernels but NVIDIA's for one pass and the portable for two.
void reduce_runs_by_tiles(plan& steps, const runs_job& job, bool one_pass);
/// Another, which declines all but the CPU's kernels.
void reduce_runs_by_spans(plan& steps, const runs_job& job);

}  // namespace volley::detail
