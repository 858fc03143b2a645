// Makes the real device pass for another. The library reads a device's facts once, so pose in a fresh process.
#pragma once

#include <CL/cl.h>

#include <atomic>
#include <cstddef>
#include <cstring>
#include <string>

#include "support/interposer.hpp"

namespace volley::test {

std::string source_of(cl_program program);

struct device_limits {
  cl_device_type kind = CL_DEVICE_TYPE_GPU;
  std::size_t largest_group = 256;
  cl_ulong local_bytes = 32 << 10;
  cl_uint compute_units = 2;
};

/// A device of an unknown maker, which launches no work-group larger than it reports.
class device_pose {
 public:
  explicit device_pose(const device_limits& limits);

 private:
  hook<clGetDeviceInfo> device_;
  hook<clGetKernelWorkGroupInfo> kernel_;
  hook<clEnqueueNDRangeKernel> launch_;
};

/// The real device, but for its lack of `double`.
class pose_without_double {
  hook<clGetDeviceInfo> device_{
      [](const auto& next, cl_device_id device, cl_device_info what, std::size_t room, void* out, std::size_t* size) {
        const cl_int status = next(device, what, room, out, size);
        if (what == CL_DEVICE_DOUBLE_FP_CONFIG && out != nullptr) std::memset(out, 0, room);
        return status;
      }};
};

/// A recent NVIDIA GPU whose compiler refuses every program written for NVIDIA.
class nvidia_pose {
 public:
  nvidia_pose();
  int refused_builds() const { return refused_builds_; }

 private:
  std::atomic<int> refused_builds_ = 0;
  hook<clGetDeviceInfo> device_;
  hook<clBuildProgram> build_;
};

}  // namespace volley::test
