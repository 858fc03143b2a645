#pragma once

#include <cstdlib>
#include <string>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>

namespace volley::detail {

/// Empty if the variable is not set.
inline std::string environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): the library never sets a variable.
  return value != nullptr ? value : "";
}

/// A switch is off if it is not set, or is 0, false, no or off in any case.
inline bool is_switched_on(const char* name) {
  const std::string value = boost::to_lower_copy(boost::trim_copy(environment(name)));
  return !value.empty() && value != "0" && value != "false" && value != "no" && value != "off";
}

}  // namespace volley::detail
