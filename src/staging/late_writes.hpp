#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

#include "memory/storage.hpp"

// Two ranges over the same host memory share no storage, so the order of their transfers is kept by address.
namespace volley::detail::late_writes {

/// Host memory whose new contents are still on their way through `staged`, or that a `command` reaches where it lies.
struct write {
  std::uint64_t number;
  interval addresses;
  std::weak_ptr<storage> staged;
  verdict_ptr done;
  event_ptr command = {};
  const driver_context* context = nullptr;  ///< The command's.
  bool only_reads = false;
};

/// Greater than that of every write so far.
std::uint64_t next_number();
void add(write late);

/// Those that have not settled, oldest first.
std::vector<write> overlapping(const interval& addresses);
/// Waits for those whose number is below `before`.
void await(const interval& addresses, std::uint64_t before = std::numeric_limits<std::uint64_t>::max());

}  // namespace volley::detail::late_writes
