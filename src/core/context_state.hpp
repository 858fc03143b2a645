#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "codegen/program_cache.hpp"
#include "core/kernel_choice.hpp"
#include "core/plan_cache.hpp"
#include "core/shape.hpp"
#include "memory/pool.hpp"

namespace volley::detail {

/// If `failure` is set, the rest is empty.
struct context_state {
  error failure;
  driver_context_ptr driver;
  pool_ptr memory;
  pool_ptr staging;
  std::optional<program_cache> programs;
  plan_cache plans;
  kernel_choice kernels;
  std::vector<tuning> tuned;  ///< The rows of the tuning file.
  bool logs = false;
};

using context_ptr = std::shared_ptr<context_state>;

/// The state of an OpenCL context that the user owns. There is one for each context and device.
context_ptr shared_context(cl_context context, cl_device_id device);
/// One that heeds no setting of the user's.
context_ptr plain_context(const driver_context_ptr& driver, kernel_choice kernels);
context_ptr failed_context(error failure);

}  // namespace volley::detail
