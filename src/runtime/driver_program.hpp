#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/driver_context.hpp"

namespace volley::detail {

struct kernel_argument {
  const void* bytes;
  std::size_t size;
  /// A number of up to eight bytes, or a null buffer. A buffer's handle may be that of an earlier, released one.
  bool is_plain = false;
};

struct driver_kernel {
  /// Spares the driver the plain arguments that it already has. Needs the context's ordering lock.
  [[nodiscard]] cl_int set(cl_uint position, const kernel_argument& argument) const;

  owned<cl_kernel, clReleaseKernel> handle;
  std::size_t max_group = 0;
  std::size_t local_bytes = 0;
  std::size_t arguments = 0;
  mutable std::vector<std::optional<std::uint64_t>> plain_arguments;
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
