#include <array>
#include <cstdio>
#include <cstdlib>
#include <iomanip>
#include <sstream>

#include <volley/core/result.hpp>

#include "runtime/status.hpp"

namespace volley {

namespace {

class volley_category final : public std::error_category {
 public:
  [[nodiscard]] const char* name() const noexcept override { return "volley"; }

  [[nodiscard]] std::string message(int code) const override {
    switch (static_cast<errc>(code)) {
      case errc::no_device: return "no device";
      case errc::out_of_memory: return "out of memory";
      case errc::out_of_resources: return "out of resources";
      case errc::build_failure: return "build failure";
      case errc::invalid_argument: return "invalid argument";
      case errc::out_of_range: return "out of range";
      case errc::unsupported: return "unsupported";
      case errc::device_lost: return "device lost";
      case errc::continuation_failed: return "continuation failed";
    }
    return "unknown error";
  }
};

errc errc_of(cl_int status) {
  switch (status) {
    case CL_DEVICE_NOT_FOUND:
    case CL_DEVICE_NOT_AVAILABLE: return errc::no_device;
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_HOST_MEMORY:
    case CL_INVALID_BUFFER_SIZE:
    case CL_MAP_FAILURE: return errc::out_of_memory;
    case CL_OUT_OF_RESOURCES:
    case CL_INVALID_WORK_GROUP_SIZE:
    case CL_INVALID_WORK_ITEM_SIZE: return errc::out_of_resources;
    case CL_BUILD_PROGRAM_FAILURE:
    case CL_INVALID_KERNEL_NAME: return errc::build_failure;
    case CL_COMPILER_NOT_AVAILABLE:
    case CL_INVALID_QUEUE_PROPERTIES:
    case CL_INVALID_OPERATION: return errc::unsupported;
    // NVIDIA's driver disowns the queue after a kernel has faulted.
    case CL_INVALID_COMMAND_QUEUE: return errc::device_lost;
    default:
      return status <= CL_INVALID_VALUE && status >= CL_INVALID_PROPERTY ? errc::invalid_argument : errc::device_lost;
  }
}

}  // namespace

const std::error_category& error_category() noexcept {
  // Never destroyed: static objects may compare errors at exit.
  static const auto* const category = new volley_category;
  return *category;
}

std::error_code make_error_code(errc code) noexcept { return {static_cast<int>(code), error_category()}; }

struct error::state {
  errc code;
  std::string message;
  cl_int status;
};

error::error(errc code, std::string message, cl_int status)
    : state_(std::make_shared<const state>(state{code, std::move(message), status})) {}

std::error_code error::code() const noexcept { return state_ ? make_error_code(state_->code) : std::error_code(); }
cl_int error::cl_status() const noexcept { return state_ ? state_->status : CL_SUCCESS; }
std::string error::message() const { return state_ ? state_->message : std::string(); }

namespace detail {

void value_is_missing(const error& failure) {
  std::fputs(("volley: took the value of a failed result: " + failure.message() + "\n").c_str(), stderr);
  std::abort();
}

error driver_error(cl_int status, std::string_view action) {
  const errc code = errc_of(status);
  return {code,
          "the driver failed to " + std::string(action) + ": " + make_error_code(code).message() + " (OpenCL status " +
              std::to_string(status) + ")",
          status};
}

error within(std::string_view subject, const error& failure) {
  return {static_cast<errc>(failure.code().value()), std::string(subject) + ": " + failure.message(),
          failure.cl_status()};
}

std::string describe_bytes(std::size_t bytes) {
  constexpr std::array units{"MiB", "GiB", "TiB", "PiB", "EiB"};
  std::ostringstream text;
  text << bytes << " bytes";
  double scaled = static_cast<double>(bytes) / (1 << 20);
  if (scaled >= 1) {
    std::size_t unit = 0;
    for (; scaled >= 1024; scaled /= 1024) ++unit;
    text << " (" << std::fixed << std::setprecision(1) << scaled << ' ' << units.at(unit) << ')';
  }
  return text.str();
}

}  // namespace detail
}  // namespace volley
