#pragma once

#include <string>

#include <volley/core/result.hpp>

#include "codegen/recipe.hpp"
#include "ir/listing.hpp"
#include "runtime/device_facts.hpp"

namespace volley::detail {

struct program_source {
  /// Types and functions, the user's among them.
  std::string generated;
  /// In place of `kernels`, the smallest kernel that needs every function to exist.
  std::string probe;
  /// The recipe's macros and the kernel file.
  std::string kernels;
};

result<program_source> source_of(const recipe& description, const listing& found, const device_facts& device);

/// Whether a kernel file includes another, at any depth and under any condition.
bool includes(std::string_view file, std::string_view other);

}  // namespace volley::detail
