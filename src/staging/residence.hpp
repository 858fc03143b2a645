#pragma once

#include <functional>
#include <vector>

#include "ir/accesses.hpp"
#include "plan/planner.hpp"

namespace volley::detail {

/// Runs a primitive whose operands may lie in host memory: what it touches of them is copied to the device before and
/// back after. If they do not fit, `stream` does the job in its place, if there is one. If the call fails, or has
/// failed, `outputs` are marked.
void run_resident(call& self, operand_list inputs, operand_list outputs, const std::function<void(plan&)>& body,
                  const std::function<void()>& stream = {});

/// Marks the outputs of a call that has failed.
void abandon(call_state& self, operand_list outputs);

/// Copies between plain arrays of one type at known positions, one in device memory and the other in host memory.
void transfer(call& self, const sequence& from, const sequence& to);
bool is_transfer(const sequence& from, const sequence& to);

/// A stretch of host memory that a primitive touches, and that a buffer on the device is to stand in for.
struct residence {
  storage_ptr host;
  interval bytes;
  /// The byte at which the buffer starts, so that it is aligned as the kernels expect of the host range.
  std::size_t origin;
  bool needs_upload;
  access written;

  [[nodiscard]] std::size_t buffer_bytes() const { return bytes.end - origin; }
};

/// Those of one storage are apart, and in ascending order.
std::vector<residence> residences_of(call_state& self, operand_list inputs, operand_list outputs);

}  // namespace volley::detail
