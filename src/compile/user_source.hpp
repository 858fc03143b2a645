#pragma once

#include <map>
#include <string>

#include "compile/node.hpp"

namespace volley::detail {

/// How the identifiers in the user's OpenCL C change on their way into a program, so that they clash with nothing.
struct renaming {
  /// Put before the name of every function that the text defines.
  std::string function_prefix;
  /// Types and captured values.
  std::map<std::string, std::string, std::less<>> names;
  /// Captured functions: the name and its opening parenthesis become this.
  std::map<std::string, std::string, std::less<>> calls;
};

struct renamed_source {
  std::string text;
  /// What `function.name` has become.
  std::string entry;
};

/// Also undefines the text's macros after it.
renamed_source rename(const user_function& function, const renaming& changes);

}  // namespace volley::detail
