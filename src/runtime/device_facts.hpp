#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include <volley/core/opencl.hpp>

namespace volley::detail {

/// The three sets of kernels.
enum class family : std::uint8_t {
  nvidia,    ///< Inline PTX, warps of 32, and groups that wait for one another.
  portable,  ///< GPU-shaped OpenCL 1.2.
  cpu,       ///< Groups of one work-item, each with a long chunk. Needs no local memory, so any device can run it.
};

const char* name_of(family kernels);

/// What the library asks a driver about a device, once.
struct device_facts {
  cl_device_id id = nullptr;
  cl_platform_id platform = nullptr;
  std::string name;
  std::string vendor;
  std::string driver;
  std::optional<int> pocl_version;  ///< The major one, if PoCL is the driver.
  cl_device_type kind = 0;
  family best_family = family::portable;
  std::size_t compute_units = 1;
  std::size_t max_group = 1;
  std::size_t local_bytes = 0;
  std::size_t nvidia_local_bytes = 0;  ///< What the NVIDIA family may use.
  std::size_t global_bytes = 0;
  std::size_t max_buffer_bytes = 0;
  std::size_t max_argument_bytes = 0;
  bool has_double = false;
  bool has_wide_atomics = false;
  bool rounds_division_correctly = false;
  bool has_out_of_order_queues = false;

  [[nodiscard]] bool is_cpu() const { return (kind & CL_DEVICE_TYPE_CPU) != 0 && (kind & CL_DEVICE_TYPE_GPU) == 0; }
};

/// The answer lives as long as the process.
const device_facts& facts_of(cl_device_id device);

}  // namespace volley::detail
