#pragma once

#include <volley/detail/core/call.hpp>

namespace volley::detail {

/// Folds `in` onto `init`, in the type of `init`. `combine` is associative. The result is a cell's value.
term reduce(call& self, const sequence& in, const term& init, const binary& combine);

/// Folds each run of values whose keys are `same`. Gives the number of runs.
count reduce_runs(call& self, const sequence& keys, const sequence& values, const sequence& keys_out,
                  const sequence& values_out, const binary& same, const binary& combine);

}  // namespace volley::detail
