#pragma once

#include <string>

#include <volley/core/result.hpp>

#include "runtime/device_facts.hpp"

namespace volley::detail {

/// The kernels that a context tries first.
struct kernel_choice {
  family first = family::portable;
  capabilities allowed = {};  ///< None, unless they are the sub-group kernels.
  std::string reason = {};    ///< Why they are not, on a device that would have had them.

  [[nodiscard]] std::string describe() const;
};

/// What VOLLEY_KERNELS says, or else the device's best.
result<kernel_choice> choose_kernels(const device_facts& device);

/// What the device's sub-group kernels get wrong, or nothing. It waits for them the first time, in a context of its
/// own. src/check/ defines it.
std::string self_check(const device_facts& device);

}  // namespace volley::detail
