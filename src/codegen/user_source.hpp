#pragma once

#include <map>
#include <set>
#include <string>

#include "ir/node.hpp"

namespace volley::detail {

/// How the identifiers in the user's OpenCL C change on their way into a program, so that they clash with nothing.
struct renaming {
  /// Put before the name of every function, type and variable that the text defines at file scope.
  std::string prefix;
  /// Types and captured values.
  std::map<std::string, std::string, std::less<>> names;
  /// Of the described structs.
  std::set<std::string, std::less<>> members;
  /// Those of the names that are arrays in a wrapper, which is opened unless the whole is returned.
  std::set<std::string, std::less<>> arrays;
  /// Captured functions: the name and its opening parenthesis become this.
  std::map<std::string, std::string, std::less<>> calls;
};

struct renamed_source {
  std::string text;
  /// What `function.name` has become.
  std::string entry;
  bool needs_double = false;
  error failure;
};

/// Also puts all macros back as they were after the text.
renamed_source rename(const user_function& function, const renaming& changes);

/// Puts the line of the user's that a failed build's log names first before that log.
error quoting_its_line(const error& failure, const std::string& source);

}  // namespace volley::detail
