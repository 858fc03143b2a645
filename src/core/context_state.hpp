#pragma once

#include <memory>
#include <optional>

#include "codegen/program_cache.hpp"
#include "core/plan_cache.hpp"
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
  family first_family = family::portable;
  bool logs = false;
};

using context_ptr = std::shared_ptr<context_state>;

/// The state of an OpenCL context that the user owns. There is one for each context and device.
context_ptr shared_context(cl_context context, cl_device_id device);
context_ptr failed_context(error failure);

}  // namespace volley::detail
