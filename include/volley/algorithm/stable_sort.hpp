#pragma once

#include <volley/algorithm/sort.hpp>

namespace volley {

/// `sort`, with the promise that equal keys keep their order.
/// Waits: no. Scratch: as `sort`.
inline constexpr auto stable_sort = sort.named("stable_sort");

}  // namespace volley
