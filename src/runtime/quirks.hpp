#pragma once

#include "runtime/device_facts.hpp"

namespace volley::detail {

bool is_pocl(const device_facts& device);

}  // namespace volley::detail
