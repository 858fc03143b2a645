#pragma once

#include <functional>
#include <string>

#include "check/trial.hpp"
#include "core/shape.hpp"

namespace volley::tools {

struct attempt {
  detail::tuning row;
  double seconds = 0;      ///< 0 if it was wrong, or if the device did not run it as it is.
  std::string wrong = {};  ///< How its result differs from the host's.
};

/// Times shapes around the library's own on `size` elements, and gives the fastest whose result is the host's.
/// `tried(attempt, done, all)` hears of each.
result<attempt> sweep(const command_queue& queue, const detail::trial& what, std::size_t size,
                      const std::function<void(const attempt&, std::size_t, std::size_t)>& tried);

}  // namespace volley::tools
