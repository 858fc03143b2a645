#pragma once

#include <volley/core/error.hpp>

#include "runtime/device_facts.hpp"

namespace volley::detail {

bool is_pocl(const device_facts& device);
/// The major version, or 0 for any other driver.
int pocl_version(const device_facts& device);

/// Why the device must not be used, if it is known to give wrong results without saying so.
error known_defect(const device_facts& device);

}  // namespace volley::detail
