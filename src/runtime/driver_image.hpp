#pragma once

#include <cstddef>

#include "runtime/driver_context.hpp"

namespace volley::detail {

/// What an OpenCL image object is made from.
struct image_layout {
  std::size_t channels;
  std::size_t channel_bytes;
  bool is_float;
  bool is_signed;
  std::size_t width;
  std::size_t height;
  std::size_t depth;  ///< 0 for a 2D image.

  bool operator==(const image_layout&) const = default;
  [[nodiscard]] std::size_t axes() const { return depth != 0 ? 3 : 2; }
  [[nodiscard]] std::size_t layers() const { return depth != 0 ? depth : 1; }
  [[nodiscard]] std::size_t bytes() const { return channels * channel_bytes * width * height * layers(); }
};

/// Asks first, since drivers do not all refuse what they cannot do. The error is `errc::unsupported`.
error check_image_support(const driver_context& context, const image_layout& layout);

/// The layout is supported. The caller owns the handle, whose memory is not yet backed.
cl_mem create_image(const driver_context& context, const image_layout& layout, cl_mem_flags flags, cl_int& status);

}  // namespace volley::detail
