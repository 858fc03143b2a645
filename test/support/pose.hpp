// Makes the real device pass for another. The library reads a device's facts once, so pose in a fresh process.
#pragma once

#include <volley/core/opencl.hpp>

#include <atomic>
#include <cstddef>
#include <string>
#include <type_traits>

#include "support/interposer.hpp"

namespace volley::test {

std::string source_of(cl_program program);

/// The real device, but for one fact.
class fact_pose {
 public:
  template <class T>
  fact_pose(cl_device_info fact, const T& value)
    requires std::is_arithmetic_v<T>
      : fact_pose(fact, &value, sizeof value) {}
  fact_pose(cl_device_info fact, const std::string& text) : fact_pose(fact, text.c_str(), text.size() + 1) {}

 private:
  fact_pose(cl_device_info fact, const void* bytes, std::size_t size);

  hook<clGetDeviceInfo> device_;
};

/// The first device's extensions, less those that have `part` in their names.
std::string extensions_without(const std::string& part);

/// While it lives, the driver gets each source with `to` in place of `from`.
class source_patch {
 public:
  source_patch(std::string from, std::string to);
  [[nodiscard]] int patched() const { return patched_; }

 private:
  std::atomic<int> patched_ = 0;
  hook<clCreateProgramWithSource> create_;
};

/// Whether VOLLEY_KERNELS asks for sub-groups of 64 lanes.
bool has_widest_lanes();

struct device_limits {
  cl_device_type kind = CL_DEVICE_TYPE_GPU;
  std::size_t largest_group = 256;
  cl_ulong local_bytes = 32 << 10;
  cl_uint compute_units = 2;
  bool keeps_sub_groups = false;
};

/// A device of an unknown maker with memory of its own, which launches no work-group larger than it reports.
class device_pose {
 public:
  explicit device_pose(const device_limits& limits);

 private:
  fact_pose extensions_;
  hook<clGetDeviceInfo> device_;
  hook<clGetKernelWorkGroupInfo> kernel_;
  hook<clEnqueueNDRangeKernel> launch_;
};

/// The real device, but for its lack of `double`.
class pose_without_double {
  fact_pose doubles_{CL_DEVICE_DOUBLE_FP_CONFIG, cl_device_fp_config{0}};
};

/// A compiler that refuses every program with sub-group operations, as the real one would those of another maker.
class sub_groups_refused {
 public:
  sub_groups_refused();
  [[nodiscard]] int refused_builds() const { return refused_builds_; }

 private:
  std::atomic<int> refused_builds_ = 0;
  hook<clBuildProgram> build_;
};

/// One of NVIDIA's GPUs, of a compute capability such as 9.0.
class nvidia_pose : public sub_groups_refused {
 public:
  explicit nvidia_pose(cl_uint major = 9);

 private:
  fact_pose kind_{CL_DEVICE_TYPE, cl_device_type{CL_DEVICE_TYPE_GPU}};
  fact_pose vendor_{CL_DEVICE_VENDOR_ID, cl_uint{0x10DE}};
  fact_pose major_;
};

/// Makes a posed GPU one of AMD's.
class amd_pose : public sub_groups_refused {
 public:
  explicit amd_pose(cl_uint wavefront);

 private:
  fact_pose extensions_;
  fact_pose wavefront_;
};

}  // namespace volley::test
