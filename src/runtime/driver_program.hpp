#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "runtime/driver_context.hpp"

namespace volley::detail {

struct driver_kernel {
  owned<cl_kernel, clReleaseKernel> handle;
  std::size_t max_group = 0;
  std::size_t local_bytes = 0;
  std::size_t arguments = 0;
};

/// A built OpenCL program and its kernels.
class driver_program {
 public:
  /// A failure has the compiler's log in its message.
  static result<std::shared_ptr<driver_program>> build(const driver_context& context, const std::string& source,
                                                       const std::string& options);

  /// Lives as long as the program.
  result<const driver_kernel*> kernel(std::string_view name);

 private:
  cl_device_id device_ = nullptr;
  owned<cl_program, clReleaseProgram> handle_;
  std::mutex guard_;
  std::map<std::string, driver_kernel, std::less<>> kernels_;
};

}  // namespace volley::detail
