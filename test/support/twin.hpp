#pragma once

#include <volley/core/opencl.hpp>

#include <cstddef>
#include <volley/volley.hpp>

#include "support/interposer.hpp"

namespace volley::test {

/// How a twin differs from the real device. Zero leaves a size as it is.
struct twin_traits {
  bool as_gpu = false;
  std::size_t memory_bytes = 0;
  std::size_t largest_buffer = 0;
  std::size_t largest_group = 0;
};

/// The default device under a new handle, so that the library knows nothing of it: neither its facts nor the kernels
/// that it has refused. This costs far less than a fresh process.
class twin {
 public:
  explicit twin(twin_traits traits = {});

  /// On a context of its own.
  [[nodiscard]] const command_queue& queue() const { return queue_; }

 private:
  cl_device_id real_;
  cl_device_id alias_;
  hook<clGetDeviceInfo> facts_;
  hook<clRetainDevice> retain_;
  hook<clCreateContext> context_;
  hook<clCreateCommandQueue> queues_;
  hook<clBuildProgram> build_;
  hook<clGetProgramBuildInfo> log_;
  hook<clGetKernelWorkGroupInfo> kernel_;
  hook<clEnqueueNDRangeKernel> launch_;
  command_queue queue_;
};

}  // namespace volley::test
