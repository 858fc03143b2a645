#pragma once

#include <optional>

#include <volley/detail/core/call.hpp>

namespace volley::detail {

struct histogram_job {
  sequence in;      ///< Numbers.
  sequence counts;  ///< With even bins, one element for each.
  term lower = {};  ///< Even bins divide `[lower, upper)`.
  term upper = {};
  std::optional<sequence> edges = {};  ///< In place of the bounds: ascending, and one more than there are bins.
  bool adds = false;                   ///< Whether to add to what `counts` holds.
};

/// Gives the number of bins.
count histogram(call& self, const histogram_job& job);

}  // namespace volley::detail
