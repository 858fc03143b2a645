#pragma once

#include <cstddef>
#include <string>

namespace volley {

/// How a call was carried out.
struct call_report {
  /// For people to read: the wording may change.
  std::string strategy;
  /// A shortage of memory or of kernel resources made it slower than it could have been.
  bool fell_back = false;
  /// The most device memory that it used at once, beyond its arguments and its result.
  std::size_t scratch_bytes = 0;
};

}  // namespace volley
