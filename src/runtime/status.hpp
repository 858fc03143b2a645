#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <volley/core/error.hpp>

namespace volley::detail {

/// The error for a driver's refusal to do `action`.
error driver_error(cl_int status, std::string_view action);

/// The same error, told as part of `subject`.
error within(std::string_view subject, const error& failure);

/// "1536 bytes", or "3145728 bytes (3.0 MiB)".
std::string describe_bytes(std::size_t bytes);

}  // namespace volley::detail
