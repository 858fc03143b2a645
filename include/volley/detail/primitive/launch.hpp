#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include <volley/detail/core/call.hpp>

// The untyped half of the user's own kernels.
namespace volley::detail {

struct user_kernel;

std::shared_ptr<user_kernel> make_user_kernel(std::string source, std::string name, std::string options);

struct launch_argument {
  enum class kind : std::uint8_t { in, out, inout, value, local };

  kind passed;
  sequence elements = {};  ///< Of a range.
  term value = {};
  std::size_t local_bytes = 0;
};

/// A `group` of 0 is the one that the kernel requires, or else the driver's choice.
void launch(call& self, user_kernel& code, std::size_t work_items, std::size_t group,
            std::span<const launch_argument> arguments);

}  // namespace volley::detail
