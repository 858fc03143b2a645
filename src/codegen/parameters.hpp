#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "ir/listing.hpp"
#include "runtime/device_facts.hpp"

namespace volley::detail {

enum class parameter_role : std::uint8_t {
  value,   ///< A constant.
  buffer,  ///< That of a pointer.
  offset,  ///< What the host knows of a count, or of a pointer's position in its buffer.
  cell,    ///< Holds a pending value, or the rest of an offset. Null if there is no rest.
  status,  ///< Where faults are reported. It has no leaf.
  table,   ///< Nor has the buffer with the constants.
};

/// Where the constants lie in a buffer, if they do not fit a kernel's arguments.
struct constant_table {
  std::vector<std::pair<const node*, std::size_t>> entries;
  std::size_t bytes = 0;
};

/// The bytes that a kernel's `PARAMS` may take. The plans add a few arguments of their own.
std::size_t room_for_parameters(const device_facts& device);
std::size_t parameter_bytes(const listing& found, const constant_table& table);
/// Empty if they fit.
constant_table table_for(const listing& found, const device_facts& device);

/// The order of a kernel's `PARAMS`: calls `take(role, leaf)` for each. The source declares them by this, and a plan
/// passes them by it.
template <class Take>
void for_each_parameter(const listing& found, const constant_table& table, Take take) {
  for (const node* leaf : found.leaves()) {
    if (leaf->kind == op::shared) continue;
    if (leaf->kind == op::constant) {
      if (table.entries.empty()) take(parameter_role::value, leaf);
      continue;
    }
    if (leaf->kind == op::pointer) take(parameter_role::buffer, leaf);
    if (leaf->kind != op::cell) take(parameter_role::offset, leaf);
    take(parameter_role::cell, leaf);
  }
  if (!table.entries.empty()) take(parameter_role::table, nullptr);
  // The list may not be empty.
  if (found.reports_faults ||
      std::ranges::all_of(found.leaves(), [](const node* leaf) { return leaf->kind == op::shared; }))
    take(parameter_role::status, nullptr);
}

}  // namespace volley::detail
