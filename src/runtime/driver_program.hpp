#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/driver_context.hpp"

namespace volley::detail {

/// One argument of a kernel. Setting it needs the context's ordering lock.
class kernel_argument {
 public:
  kernel_argument(cl_kernel kernel, cl_uint position) : kernel_(kernel), position_(position) {}

  /// Bytes, or local memory if they are null.
  cl_int set_bytes(const void* bytes, std::size_t size) { return set(bytes, size, 0, 0); }
  /// The first `size` bytes of `word`.
  cl_int set_word(std::uint64_t word, std::size_t size) {
    return kept_ == word && kept_kind_ == size ? CL_SUCCESS : set_new_word(word, size);
  }
  /// `serial` is not that of any other buffer, past or present, as a handle may be.
  cl_int set_buffer(const cl_mem& buffer, std::uint64_t serial) {
    return kept_ == serial && kept_kind_ == buffer_kind
               ? CL_SUCCESS
               : set(static_cast<const void*>(&buffer), sizeof(cl_mem), serial, buffer_kind);
  }

 private:
  static constexpr std::size_t buffer_kind = 9;

  cl_int set(const void* bytes, std::size_t size, std::uint64_t kept, std::size_t kind);
  cl_int set_new_word(std::uint64_t word, std::size_t size) { return set(&word, size, word, size); }

  cl_kernel kernel_;
  cl_uint position_;
  // What the driver has, and is spared: a word of that size, a buffer's serial number, or with 0 anything else.
  std::uint64_t kept_ = 0;
  std::size_t kept_kind_ = 0;
};

struct driver_kernel {
  owned<cl_kernel, clReleaseKernel> handle;
  std::size_t max_group = 0;
  std::size_t local_bytes = 0;
  mutable std::vector<kernel_argument> arguments;
  /// The values of `launch_variant` that it has been launched with. Guarded as the arguments are.
  mutable std::vector<std::size_t> variants;
  /// One of those, or 0. Most launches find theirs here, with no lock.
  mutable std::atomic<std::size_t> latest_variant = 0;
};

/// The lanes that the compiler has given the kernel's sub-groups, in groups of this size. 0 if the driver cannot tell.
std::size_t sub_group_width(const driver_kernel& kernel, const device_facts& device, std::size_t group);

/// Whether a program may go in the kernel cache. That cannot see the files that a source includes.
enum class keeping : std::uint8_t { refused, allowed };

/// A built OpenCL program and its kernels.
class driver_program {
 public:
  /// A failure has the compiler's log in its message.
  static result<std::shared_ptr<driver_program>> build(const driver_context& context, const std::string& source,
                                                       const std::string& options, keeping on_disk = keeping::refused);

  /// Lives as long as the program.
  result<const driver_kernel*> kernel(std::string_view name);

 private:
  cl_device_id device_ = nullptr;
  owned<cl_program, clReleaseProgram> handle_;
  std::mutex guard_;
  std::map<std::string, driver_kernel, std::less<>> kernels_;
};

}  // namespace volley::detail
