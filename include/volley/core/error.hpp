#pragma once

#include <memory>
#include <string>
#include <system_error>

#include <volley/core/opencl.hpp>

namespace volley {

/// The kinds of failure.
enum class errc {
  no_device = 1,
  out_of_memory,
  out_of_resources,
  build_failure,
  invalid_argument,
  out_of_range,
  unsupported,
  device_lost,
  continuation_failed,
};

const std::error_category& error_category() noexcept;
std::error_code make_error_code(errc code) noexcept;

/// A failure, or the lack of one. True on failure.
class error {
 public:
  error() = default;
  error(errc code, std::string message, cl_int status = CL_SUCCESS);

  explicit operator bool() const noexcept { return state_ != nullptr; }
  [[nodiscard]] std::error_code code() const noexcept;
  /// The driver's status, or `CL_SUCCESS` if the library itself found the failure.
  [[nodiscard]] cl_int cl_status() const noexcept;
  /// Which call failed, and why. Empty if none did.
  [[nodiscard]] std::string message() const;

  friend bool operator==(const error& failure, errc code) noexcept { return failure.code() == make_error_code(code); }

 private:
  struct state;
  std::shared_ptr<const state> state_;
};

}  // namespace volley

template <>
struct std::is_error_code_enum<volley::errc> : std::true_type {};
