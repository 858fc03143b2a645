#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/driver_context.hpp"

namespace volley::detail {

struct kernel_argument {
  /// The first `size` bytes of `word`.
  static kernel_argument plain(std::uint64_t word, std::size_t size) { return {word, nullptr, size, true, true}; }
  template <class Small>
  static kernel_argument of(Small value) {
    std::uint64_t word = 0;
    std::memcpy(&word, &value, sizeof value);
    return plain(word, sizeof value);
  }
  static kernel_argument buffer(cl_mem handle) {
    kernel_argument made = of(reinterpret_cast<std::uintptr_t>(handle));
    made.may_be_kept = handle == nullptr;  // Any other may be the handle of an earlier, released buffer too.
    return made;
  }
  /// Bytes that outlive the launch, or local memory if they are null.
  static kernel_argument at(const void* bytes, std::size_t size) { return {0, bytes, size, false, false}; }

  std::uint64_t word;
  const void* elsewhere;
  std::size_t size;
  bool is_in_word;
  bool may_be_kept;
};

struct driver_kernel {
  /// Spares the driver the numbers that it already has. Needs the context's ordering lock.
  [[nodiscard]] cl_int set(std::span<const kernel_argument> values) const;

  owned<cl_kernel, clReleaseKernel> handle;
  std::size_t max_group = 0;
  std::size_t local_bytes = 0;
  std::size_t arguments = 0;
  mutable std::vector<std::optional<std::uint64_t>> kept_words;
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
