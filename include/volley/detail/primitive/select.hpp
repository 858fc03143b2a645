#pragma once

#include <optional>
#include <volley/detail/core/call.hpp>

namespace volley::detail {

struct select_job {
  sequence in;  ///< Pairs of a value and whether to keep it.
  sequence kept;
  std::optional<sequence> rejected = {};
  sequence total = {};  ///< One element, which gets the number kept. `select` provides it.
};

/// Stable. Gives the number kept.
count select(call& self, const select_job& job);

/// Stable and in place. Gives the number for which `test` holds.
count partition(call& self, const sequence& elements, const unary& test);

}  // namespace volley::detail
