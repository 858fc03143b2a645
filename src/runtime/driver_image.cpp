#include "runtime/driver_image.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace volley::detail {

namespace {

/// A member is 0 where OpenCL has no name for it.
cl_image_format format_of(const image_layout& layout) {
  cl_image_format format{};
  if (layout.channels == 1) format.image_channel_order = CL_R;
  if (layout.channels == 2) format.image_channel_order = CL_RG;
  if (layout.channels == 4) format.image_channel_order = CL_RGBA;
  cl_channel_type& channel = format.image_channel_data_type;
  if (layout.channel_bytes == 1) channel = layout.is_signed ? CL_SIGNED_INT8 : CL_UNSIGNED_INT8;
  if (layout.channel_bytes == 2) channel = layout.is_signed ? CL_SIGNED_INT16 : CL_UNSIGNED_INT16;
  if (layout.channel_bytes == 4) channel = layout.is_signed ? CL_SIGNED_INT32 : CL_UNSIGNED_INT32;
  if (layout.channel_bytes == 2 && layout.is_float) channel = CL_HALF_FLOAT;
  if (layout.channel_bytes == 4 && layout.is_float) channel = CL_FLOAT;
  return format;
}

cl_mem_object_type kind_of(const image_layout& layout) {
  return layout.depth != 0 ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D;
}

bool has_format(cl_context context, const image_layout& layout) {
  cl_uint number = 0;
  clGetSupportedImageFormats(context, CL_MEM_READ_WRITE, kind_of(layout), 0, nullptr, &number);
  std::vector<cl_image_format> formats(number);
  if (number != 0)
    clGetSupportedImageFormats(context, CL_MEM_READ_WRITE, kind_of(layout), number, formats.data(), nullptr);
  return std::ranges::any_of(formats, [wanted = format_of(layout)](const cl_image_format& each) {
    return each.image_channel_order == wanted.image_channel_order &&
           each.image_channel_data_type == wanted.image_channel_data_type;
  });
}

bool writes_3d_images(cl_device_id device) {
  std::size_t size = 0;
  clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, 0, nullptr, &size);
  std::string names(size, '\0');
  clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, size, names.data(), nullptr);
  return names.find("cl_khr_3d_image_writes") != std::string::npos;
}

}  // namespace

error check_image_support(const driver_context& context, const image_layout& layout) {
  const device_facts& device = context.device();
  const auto within = [&](std::size_t side, cl_device_info limit) {
    std::size_t most = 0;
    clGetDeviceInfo(device.id, limit, sizeof most, &most, nullptr);
    return side <= most;
  };
  const bool fits =
      layout.depth == 0
          ? within(layout.width, CL_DEVICE_IMAGE2D_MAX_WIDTH) && within(layout.height, CL_DEVICE_IMAGE2D_MAX_HEIGHT)
          : within(layout.width, CL_DEVICE_IMAGE3D_MAX_WIDTH) && within(layout.height, CL_DEVICE_IMAGE3D_MAX_HEIGHT) &&
                within(layout.depth, CL_DEVICE_IMAGE3D_MAX_DEPTH);
  cl_bool has_images = CL_FALSE;
  clGetDeviceInfo(device.id, CL_DEVICE_IMAGE_SUPPORT, sizeof has_images, &has_images, nullptr);
  const auto lacks = [&](const char* what) { return error(errc::unsupported, device.name + " has no " + what); };
  if (has_images == CL_FALSE) return lacks("images");
  if (!has_format(context.native(), layout)) return lacks("image format for these pixels");
  if (!fits || layout.bytes() > device.max_buffer_bytes) return lacks("images this large");
  if (layout.depth != 0 && !writes_3d_images(device.id)) return lacks("writes to 3D images");
  return {};
}

cl_mem create_image(const driver_context& context, const image_layout& layout, cl_mem_flags flags, cl_int& status) {
  const cl_image_format format = format_of(layout);
  cl_image_desc description{};
  description.image_type = kind_of(layout);
  description.image_width = layout.width;
  description.image_height = layout.height;
  description.image_depth = layout.depth;
  return clCreateImage(context.native(), flags, &format, &description, nullptr, &status);
}

}  // namespace volley::detail
