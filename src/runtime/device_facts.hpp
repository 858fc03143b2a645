#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <volley/core/opencl.hpp>

#include "runtime/capabilities.hpp"

namespace volley::detail {

/// The three sets of kernels.
enum class family : std::uint8_t {
  subgroup,  ///< The portable ones, with what `capabilities` allows.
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
  std::string extensions;
  cl_uint vendor_id = 0;
  int version = 1;                  ///< The major one of OpenCL.
  std::optional<int> pocl_version;  ///< The major one, if PoCL is the driver.
  cl_uint compute_capability = 0;   ///< NVIDIA's, times ten.
  cl_device_type kind = 0;
  capabilities offers;
  std::size_t compute_units = 1;
  std::size_t max_group = 1;
  std::size_t local_bytes = 0;
  std::size_t launchable_local_bytes = 0;  ///< What the sub-group kernels may use, which can be more.
  std::size_t global_bytes = 0;
  std::size_t max_buffer_bytes = 0;
  std::size_t max_argument_bytes = 0;
  std::size_t sub_buffer_alignment = 0;  ///< In bytes.
  bool has_long = true;
  bool has_double = false;
  bool has_wide_atomics = false;
  bool flushes_subnormals = false;  ///< Those of `float`.
  bool rounds_division_correctly = false;
  bool has_out_of_order_queues = false;
  bool shares_host_memory = false;
  bool has_watchdog = false;  ///< It may drive a display, and be reset if a launch takes long.

  [[nodiscard]] bool is_gpu() const { return (kind & CL_DEVICE_TYPE_GPU) != 0; }
  [[nodiscard]] bool is_cpu() const { return (kind & CL_DEVICE_TYPE_CPU) != 0 && !is_gpu(); }
  [[nodiscard]] bool has(std::string_view extension) const;
};

namespace vendor_ids {
inline constexpr cl_uint intel = 0x8086;
inline constexpr cl_uint nvidia = 0x10DE;
}  // namespace vendor_ids

/// The answer lives as long as the process.
const device_facts& facts_of(cl_device_id device);

}  // namespace volley::detail
