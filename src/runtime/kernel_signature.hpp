#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "runtime/driver_program.hpp"

namespace volley::detail {

struct kernel_parameter {
  enum class kind : std::uint8_t { unknown, value, buffer, local, opaque };

  kind takes = kind::unknown;
  std::string type_name;
  std::string name;
};

struct kernel_signature {
  std::vector<kernel_parameter> parameters;
  /// 0 if it has no `reqd_work_group_size`.
  std::size_t required_group = 0;
};

/// The parameters are only known if the program was built with `-cl-kernel-arg-info`.
kernel_signature signature_of(const driver_kernel& kernel, const device_facts& device);

}  // namespace volley::detail
