#pragma once

#include <cstdlib>
#include <filesystem>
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

/// What `variable` names, or else `name` in the folder that XDG's variable names, or in `folder` of the user's home.
/// Empty if `variable` is switched off, or if the user has no home.
inline std::filesystem::path user_path(const char* variable, const char* xdg_variable, const char* folder,
                                       const char* name) {
  if (const std::string named = environment(variable); !named.empty()) return is_switched_on(variable) ? named : "";
  if (const std::filesystem::path base = environment(xdg_variable); base.is_absolute()) return base / name;
  const std::filesystem::path home = environment("HOME");
  return home.is_absolute() ? home / folder / name : "";
}

}  // namespace volley::detail
