// Makes the driver refuse one chosen allocation, build or launch.
#pragma once

#include <volley/core/opencl.hpp>

#include <cstddef>
#include <cstdint>
#include <string>

#include "support/interposer.hpp"
#include "support/pose.hpp"

namespace volley::test {

/// What is refused, counting from the k-th attempt.
enum class fault : std::uint8_t {
  allocation,       ///< It and its retry, at creation.
  all_allocations,  ///< It and every later one.
  first_use,        ///< The same as `allocation`, but creation succeeds and the migration fails, as on NVIDIA.
  launch_once,      ///< For resources.
  launch_memory,    ///< It and its retry, for memory.
  launch_for_good,  ///< For resources, as is every later launch of that kernel.
  build_for_good,   ///< As is every later build of that source.
};

inline const char* name_of(fault kind) {
  constexpr const char* names[] = {"allocation",    "all allocations", "first use",     "launch once",
                                   "launch memory", "launch for good", "build for good"};
  return names[static_cast<std::size_t>(kind)];
}

/// The library remembers these, so each needs a device that it has not met.
inline bool is_remembered(fault kind) { return kind == fault::launch_for_good || kind == fault::build_for_good; }

/// In force while it lives. The library makes these calls on the caller's thread only.
class injection {
 public:
  injection(fault kind, int k) : kind_(kind), left_(k) {}

  /// False if there was no k-th attempt.
  [[nodiscard]] bool struck() const { return left_ < 0; }

 private:
  /// Counts an attempt, and says whether it is among the `run` that start at the k-th.
  bool refuses(fault kind, int run) {
    if (kind != kind_) return false;
    --left_;
    return left_ < 0 && left_ >= -run;
  }

  fault kind_;
  int left_;
  std::string refused_source_;
  cl_kernel refused_kernel_ = nullptr;

  hook<clCreateBuffer> create_{[this](const auto& next, cl_context context, cl_mem_flags flags, std::size_t length,
                                      void* host, cl_int* status) -> cl_mem {
    *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    if (refuses(fault::allocation, 2) || refuses(fault::all_allocations, 1 << 30)) return nullptr;
    return next(context, flags, length, host, status);
  }};
  hook<clEnqueueMigrateMemObjects> migrate_{[this](const auto& next, auto... arguments) {
    return refuses(fault::first_use, 2) ? CL_MEM_OBJECT_ALLOCATION_FAILURE : next(arguments...);
  }};
  hook<clBuildProgram> build_{[this](const auto& next, cl_program program, auto... rest) {
    if (refuses(fault::build_for_good, 1)) refused_source_ = source_of(program);
    return source_of(program) == refused_source_ ? CL_OUT_OF_RESOURCES : next(program, rest...);
  }};
  hook<clEnqueueNDRangeKernel> launch_{
      [this](const auto& next, cl_command_queue queue, cl_kernel kernel, auto... rest) {
        if (refuses(fault::launch_for_good, 1)) refused_kernel_ = kernel;
        if (kernel == refused_kernel_ || refuses(fault::launch_once, 1)) return CL_OUT_OF_RESOURCES;
        return refuses(fault::launch_memory, 2) ? CL_MEM_OBJECT_ALLOCATION_FAILURE : next(queue, kernel, rest...);
      }};
};

}  // namespace volley::test
