#pragma once

#include <span>
#include <string_view>

namespace volley::detail {

struct embedded_file {
  std::string_view path;  ///< Relative to kernels/.
  std::string_view text;
};

/// Defined in a source file that the build generates.
std::span<const embedded_file> embedded_files();

}  // namespace volley::detail
