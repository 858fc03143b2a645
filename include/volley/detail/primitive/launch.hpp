#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include <volley/detail/core/call.hpp>
#include <volley/detail/core/nd_range.hpp>
#include <volley/detail/primitive/images.hpp>

// The untyped half of the user's own kernels.
namespace volley::detail {

struct user_kernel;

std::shared_ptr<user_kernel> make_user_kernel(std::string source, std::string name, std::string options);

struct launch_argument {
  enum class kind : std::uint8_t { in, out, inout, value, local, sampler };

  kind passed;
  sequence elements = {};  ///< Of a range.
  term value = {};         ///< Also that of a sampler's constant border.
  std::size_t local_bytes = 0;
  // Of a sampler.
  bool interpolates = false;
  border_mode edges = border_mode::clamp;
};

/// A grid with no group has the one that the kernel requires, or else the driver's choice.
void launch(call& self, user_kernel& code, const nd_range& grid, std::span<const launch_argument> arguments);

}  // namespace volley::detail
