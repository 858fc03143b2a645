#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <volley/detail/core/nd_range.hpp>

#include "runtime/driver_program.hpp"

namespace volley::detail {

struct kernel_parameter {
  enum class kind : std::uint8_t { unknown, value, buffer, local, image, sampler };

  kind takes = kind::unknown;
  std::string type_name;
  std::string name;
  // Of an image. The axes are 0 unless it is an `image2d_t` or an `image3d_t`.
  std::size_t axes = 0;
  bool reads = false;
  bool writes = false;
};

struct kernel_signature {
  std::vector<kernel_parameter> parameters;
  /// Its `reqd_work_group_size`, with as few axes as can be.
  nd_size required_group;
  /// The device's limit on a group along each axis.
  nd_size longest_group;
};

/// The parameters are only known if the program was built with `-cl-kernel-arg-info`.
kernel_signature signature_of(const driver_kernel& kernel, const device_facts& device);

}  // namespace volley::detail
