#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace volley::detail {

struct device_facts;

/// Where kernels/lib/warp.cl gets its operations across lanes from.
enum class dialect : std::uint8_t { none, ptx, amdgcn, khronos, intel };

/// What the sub-group kernels may use beyond OpenCL 1.2.
struct capabilities {
  dialect lanes = dialect::none;
  std::size_t width = 0;  ///< The lanes of a sub-group: a power of two from 8 to 64, or 0 with no dialect.
  bool shuffles = false;
  bool progress = false;  ///< Groups may wait for one another, and have a fence to do so with.
  bool async_copies = false;
  /// The widths that a kernel can ask for. If there are none, the compiler chooses.
  std::vector<std::size_t> widths = {};

  /// Such as "32 lanes (PTX), progress".
  [[nodiscard]] std::string describe() const;
};

/// `device` has all of its other facts.
capabilities capabilities_of(const device_facts& device);

}  // namespace volley::detail
