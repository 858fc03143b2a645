#pragma once

#include <volley/detail/primitive/primitives.hpp>

namespace volley::detail {

/// A scan that starts again with each run of keys that are `same`. It has an `init` exactly if it is exclusive.
count scan_runs(call& self, const scan_job& job, const sequence& keys, const binary& same);

}  // namespace volley::detail
