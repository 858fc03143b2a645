#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>

#include "plan/planner.hpp"

namespace volley::detail {

/// Counts, and their sums, stop here.
inline constexpr std::int64_t most_counted = std::numeric_limits<std::int64_t>::max();

/// Where a job of unknown size leaves its work.
struct counted_output {
  std::optional<sequence> elements;  ///< Without them the job only counts. It writes none unless all fit.
  sequence total;                    ///< One element, which gets their number.
};

struct expand_job {
  sequence counts;  ///< Of `index_type`.
  binary make;
  counted_output out;
  term start = {};  ///< The number of outputs before these, if any.
};

void describe(outline& to, const counted_output& out);
void describe(outline& to, const expand_job& job);
void plan_expand(planner& steps, const expand_job& job);

/// Has `run_job` write up to `most` elements, and gives their number. If `out` is too short the call fails.
count produce(call& self, const sequence& out, std::size_t most,
              const std::function<void(const counted_output&)>& run_job);

}  // namespace volley::detail
