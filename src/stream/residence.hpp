#pragma once

#include <functional>
#include <initializer_list>
#include <optional>

#include "primitive/plan.hpp"

namespace volley::detail {

/// Null entries are skipped.
using operand_list = std::initializer_list<const sequence*>;

inline const sequence* operand(const std::optional<sequence>& given) { return given ? &*given : nullptr; }

/// Runs a primitive whose operands may lie in host memory: what it touches of them is copied to the device before and
/// back after. If the call fails, or has failed, `outputs` are marked.
void run_resident(call& self, operand_list inputs, operand_list outputs, const std::function<void(plan&)>& body);

/// Copies between plain arrays of one type at known positions, one in device memory and the other in host memory.
void transfer(call& self, const sequence& from, const sequence& to);
bool is_transfer(const sequence& from, const sequence& to);

/// Whether storing to `out` may change what `in` loads.
bool overlaps(const sequence& in, const sequence& out);

}  // namespace volley::detail
