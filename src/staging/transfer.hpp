#pragma once

#include <cstddef>

#include "memory/storage.hpp"
#include "runtime/driver_queue.hpp"

namespace volley::detail {

/// Copies between host and device memory on one queue. Unless the device shares the host's memory, pageable memory
/// goes through pinned blocks: NVIDIA's driver would otherwise block, and copy at an eighth of the speed. Only memory
/// that is the caller's is waited for.
struct staged_transfer {
  driver_queue& queue;
  const pool_ptr& staging;
  /// The call's last command.
  event_ptr& last;
  /// What the call depends on. If that fails, no pageable memory is written. Copies that a library thread has yet to
  /// finish are added to it.
  verdict_ptr& dependencies;

  error upload(storage& device, std::size_t device_offset, storage& host, const interval& bytes) const;
  error download(storage& host, const interval& bytes, storage& device, std::size_t device_offset) const;
};

/// The same host memory, for transfers that are not waited for and that leave no history. Whoever uses it sees to both.
storage lent(const storage& host, const interval& bytes, const device_facts& device);

}  // namespace volley::detail
