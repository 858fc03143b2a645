#pragma once

#include <functional>

#include "ir/tensor.hpp"
#include "plan/planner.hpp"

// What the entry points of the algorithms over views share.
namespace volley::detail {

/// Fails the call if the size of the range is pending.
tensor open_tensor(call& self, const sequence& elements);

/// An output with these extents. The call fails unless it has them, or is flat and has exactly as many elements.
tensor open_shaped(call& self, const sequence& out, number_list extents);

/// Runs a primitive that writes all of `out`, if there is anything to write.
void run_tensors(call& self, const tensor& in, const tensor& out, const std::function<void(plan&)>& body,
                 const std::function<void()>& stream = {});

}  // namespace volley::detail
