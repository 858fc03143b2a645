#pragma once

#include <optional>
#include <volley/detail/core/call.hpp>

namespace volley::detail {

struct scan_job {
  sequence in;  ///< Its element type is the accumulator's.
  sequence out;
  binary combine;
  term init = {};  ///< May be null in an inclusive scan.
  bool exclusive = false;
  std::optional<sequence> total = {};  ///< One element, which gets the fold of `init` and all of `in`. Needs `init`.
};

count scan(call& self, const scan_job& job);

/// A scan that starts again with each run of keys that are `same`. It has an `init` exactly if it is exclusive.
count scan_runs(call& self, const scan_job& job, const sequence& keys, const binary& same);

}  // namespace volley::detail
