#pragma once

#include <array>
#include <functional>

#include "ir/tensor.hpp"
#include "staging/pipeline.hpp"

// Filters between views of host memory that do not fit the device.
namespace volley::detail {

/// Along z, y and x.
using triple = std::array<std::size_t, 3>;

/// Some positions of one axis of the output, and the input that they depend on.
struct band {
  std::size_t axis;
  tensor out;
  tensor head;
  tensor tail;         ///< Follows `head` where the input wraps around. Otherwise it is empty.
  std::size_t before;  ///< The positions of the input that come before the output's.
};

/// Calls `step` for consecutive bands of two views with the same extents, across one of their first three axes. An
/// output pixel lies at most `halo` from the inputs that it depends on. `step` is as that of `for_each_chunk`.
void for_each_band(call& self, tensor in, const tensor& out, const triple& halo, bool wraps,
                   const std::function<error(pipeline&, const band&)>& step);

}  // namespace volley::detail
