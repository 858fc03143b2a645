#pragma once

#include <string>

#include "codegen/type_names.hpp"
#include "ir/node.hpp"

// OpenCL C for a pointer that stands for an image object. `pixel` is the image and a position in it, as two arguments.
namespace volley::detail {

/// With its access qualifier.
std::string image_type(const node& pointer);
std::string image_read(const node& pointer, const std::string& pixel, type_names& types);
std::string image_write(const node& pointer, const std::string& pixel, const std::string& value);

}  // namespace volley::detail
