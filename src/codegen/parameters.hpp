#pragma once

#include <cstdint>

#include "ir/listing.hpp"

namespace volley::detail {

enum class parameter_role : std::uint8_t {
  value,   ///< A constant.
  buffer,  ///< That of a pointer.
  offset,  ///< What the host knows of a count, or of a pointer's position in its buffer.
  cell,    ///< Holds a pending value, or the rest of an offset. Null if there is no rest.
  status,  ///< Where faults are reported. It has no leaf.
};

/// The order of a kernel's `PARAMS`: calls `take(role, leaf)` for each. The source declares them by this, and a plan
/// passes them by it.
template <class Take>
void for_each_parameter(const listing& found, Take take) {
  for (const node* leaf : found.leaves()) {
    if (leaf->kind == op::constant) {
      take(parameter_role::value, leaf);
      continue;
    }
    if (leaf->kind == op::pointer) take(parameter_role::buffer, leaf);
    if (leaf->kind != op::cell) take(parameter_role::offset, leaf);
    take(parameter_role::cell, leaf);
  }
  // The list may not be empty.
  if (found.reports_faults || found.leaves().empty()) take(parameter_role::status, nullptr);
}

}  // namespace volley::detail
