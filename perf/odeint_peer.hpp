// What both sides of odeint.cpp integrate: Lorenz systems that differ in rho, by the classical Runge-Kutta method.
#pragma once

#include <cstddef>
#include <vector>
#include <volley/core/opencl.hpp>

namespace perf {

inline constexpr float lorenz_start = 10;
inline constexpr float lorenz_step = 0.005F;

struct integration {
  double seconds;           ///< For one step.
  std::vector<float> ends;  ///< Every x, then every y, then every z. Empty after a failure.
};

/// With Odeint's own back end for Boost.Compute, which only runs on that library's default device.
integration compute_lorenz(cl_device_id device, const std::vector<float>& rho, int steps);

}  // namespace perf
