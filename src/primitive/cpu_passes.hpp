#pragma once

#include <cstddef>

#include "plan/planner.hpp"

// The host's side of kernels/lib/outlet.cl and two_passes.cl.
namespace volley::detail {

/// `BYPASS`, for up to `size` values. An output that large would only push the inputs out of a CPU's caches.
inline bool bypasses_cache(const sequence& out, const type& value, std::size_t size) {
  constexpr std::size_t cached_bytes = std::size_t{16} << 20;
  constexpr std::size_t line = 64;
  return out.array() != nullptr && &out.element() == &value && line % value.size == 0 &&
         size >= cached_bytes / value.size;
}

/// The groups that sum up `spans` spans for a second pass. Nothing comes after the last, so it needs none.
inline std::size_t first_pass_groups(const planner& steps, std::size_t spans) {
  return (spans - 1) * (steps.kernels() == family::cpu ? 2 : 1);
}

}  // namespace volley::detail
