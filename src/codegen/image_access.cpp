#include "codegen/image_access.hpp"

#include "ir/pixel.hpp"
#include "memory/storage.hpp"

namespace volley::detail {
namespace {

std::string axes_of(const node& pointer) { return std::to_string(pointer.memory->memory()->image->axes()); }

/// OpenCL's functions move four channels of one of three types.
struct moved_type {
  std::string name;
  std::string suffix;
};

moved_type moved_type_of(const type& pixel) {
  const type_kind kind = channel_of(pixel).kind;
  if (kind == type_kind::floating) return {"float", "f"};
  return kind == type_kind::signed_integer ? moved_type{"int", "i"} : moved_type{"uint", "ui"};
}

}  // namespace

std::string image_type(const node& pointer) {
  return (pointer.image == image_use::read ? "read_only image" : "write_only image") + axes_of(pointer) + "d_t";
}

std::string image_read(const node& pointer, const std::string& pixel, type_names& types) {
  const type& of = *pointer.of;
  const std::string lanes = std::string("xyzw").substr(0, std::max<std::size_t>(of.lanes, 1));
  const std::string channels =
      "vl_image_read(read_image" + moved_type_of(of).suffix + ", " + axes_of(pointer) + ", " + pixel + ")." + lanes;
  return "convert_" + types(of) + "(" + channels + ")";
}

std::string image_write(const node& pointer, const std::string& pixel, const std::string& value) {
  const std::size_t lanes = std::max<std::size_t>(pointer.of->lanes, 1);
  const auto [name, suffix] = moved_type_of(*pointer.of);
  std::string channels = "convert_" + name + (lanes > 1 ? std::to_string(lanes) : "") + "(" + value + ")";
  for (std::size_t lane = lanes; lane < 4; ++lane) channels += ", (" + name + ")0";
  return "vl_image_write(write_image" + suffix + ", " + axes_of(pointer) + ", " + pixel + ", (" + name + "4)(" +
         channels + "))";
}

}  // namespace volley::detail
