// Makes the real device pass for another. The library reads a device's facts once, so pose in a fresh process.
#pragma once

#include <CL/cl.h>

#include <atomic>
#include <cstddef>

#include "support/interposer.hpp"

namespace volley::test {

/// A GPU of an unknown maker that launches no work-group larger than `largest_group`.
class small_gpu_pose {
 public:
  explicit small_gpu_pose(std::size_t largest_group);

 private:
  hook<clGetDeviceInfo> device_;
  hook<clGetKernelWorkGroupInfo> kernel_;
  hook<clEnqueueNDRangeKernel> launch_;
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
