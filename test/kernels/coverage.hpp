#pragma once

#include <volley/core/opencl.hpp>

#include <map>
#include <set>
#include <string>
#include <vector>

#include "support/interposer.hpp"

namespace volley::test {

/// Notes which kernels are launched during its life.
class kernel_coverage {
 public:
  kernel_coverage();

  /// The files `KIND*.cl` and `any.cl` that never ran, and the kernels of the others that did not.
  [[nodiscard]] std::vector<std::string> missed(const std::string& kind) const;

 private:
  /// By file, whether each kernel in it and in what it includes has been launched.
  std::map<std::string, std::map<std::string, bool>> launched_;
  hook<clEnqueueNDRangeKernel> launch_;
};

}  // namespace volley::test
