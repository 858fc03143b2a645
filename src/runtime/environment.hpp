#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "runtime/system.hpp"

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
/// On Windows the last is the user's local application data. Empty if `variable` is switched off, or if there is none.
inline std::filesystem::path user_path(const char* variable, const char* xdg_variable, const char* folder,
                                       const char* name) {
  if (!environment(variable).empty()) return is_switched_on(variable) ? environment_path(variable) : "";
  if (const std::filesystem::path base = environment_path(xdg_variable); base.is_absolute()) return base / name;
  const std::filesystem::path base = is_windows ? environment_path("LOCALAPPDATA") : environment_path("HOME");
  if (!base.is_absolute()) return {};
  return is_windows ? base / name : base / folder / name;
}

/// For messages, in UTF-8. With MSVC, `string()` throws on a letter that the user's code page lacks.
inline std::string printable(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

}  // namespace volley::detail
