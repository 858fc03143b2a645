#pragma once

#include <span>

#include "codegen/user_kernel.hpp"
#include "core/call_state.hpp"

namespace volley::detail {

/// Decides how the kernel gets each argument, and obtains the image objects and samplers. The arguments suit its
/// parameters.
void choose_routes(call_state& self, const kernel_signature& signature, std::span<routed_argument> arguments);

}  // namespace volley::detail
