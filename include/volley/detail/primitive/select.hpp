#pragma once

#include <optional>
#include <volley/detail/core/call.hpp>

namespace volley::detail {

struct select_job {
  sequence in;  ///< Pairs of a value and whether to keep it.
  sequence kept;
  std::optional<sequence> rejected = {};
  sequence total = {};  ///< One element, which gets the number kept. `select` provides it.
  /// `kept` is the input itself, of which a flag reads only its own element and the one before. That one is as safe as
  /// its own: until a later element has been read, nothing but its own value can be stored there.
  bool compacts_runs = false;
};

/// Stable. Gives the number kept.
count select(call& self, const select_job& job);

/// Stable and in place. Gives the number for which `test` holds.
count partition(call& self, const sequence& elements, const unary& test);

}  // namespace volley::detail
