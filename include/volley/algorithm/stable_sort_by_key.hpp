#pragma once

#include <volley/algorithm/sort_by_key.hpp>

namespace volley {

/// `sort_by_key`, with the promise that equal keys keep their order.
/// Waits: no. Scratch: as `sort_by_key`.
inline constexpr auto stable_sort_by_key = sort_by_key.named("stable_sort_by_key");

}  // namespace volley
