// The peers of chains.cpp. Each gives the seconds for one turn, and a value to compare.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "../example/sparse_matrix.hpp"
#include "harness.hpp"

namespace perf {

struct timed_value {
  double seconds;
  double value;
};

/// `call` runs all `turns`, and both it and `restore` wait for the device.
inline double seconds_for_each(
    int turns, const std::function<void()>& call, const std::function<void()>& restore = [] {}) {
  trial run(0, true);
  run.time(call, restore);
  return run.seconds() / turns;
}

/// Whether CUDA has a device.
bool has_cuda();
/// From `x = y = 1`: `dot = x . y`, then `y = x / dot + y / 2`. Gives the last `y`.
timed_value graph_dot_and_update(std::size_t size, int turns);
/// Both give `r . r` after so many steps.
timed_value graph_conjugate_gradient(const sparse_matrix& a, const std::vector<double>& b, int turns);
timed_value eigen_conjugate_gradient(const sparse_matrix& a, const std::vector<double>& b, int turns);
/// Counts the odd keys, and divides their total by each count. Gives the sum of those quotients.
timed_value thrust_counting(const std::vector<unsigned>& keys);

}  // namespace perf
