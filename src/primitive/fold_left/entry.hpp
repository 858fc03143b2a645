#pragma once

#include "primitive/fold_left/fold_left.hpp"

namespace volley::detail {

/// One left fold of all of the input for each of the job's starts.
void run_folds(call& self, const fold_left_job& job);

}  // namespace volley::detail
