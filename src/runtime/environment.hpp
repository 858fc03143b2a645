#pragma once

#include <cstdlib>
#include <string>

namespace volley::detail {

/// Empty if the variable is not set.
inline std::string environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): the library never sets a variable.
  return value != nullptr ? value : "";
}

}  // namespace volley::detail
