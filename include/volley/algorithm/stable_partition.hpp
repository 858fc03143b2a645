#pragma once

#include <volley/algorithm/partition.hpp>

namespace volley {

/// `partition`, with the promise that both parts keep their order.
/// Waits: no. Scratch: as `partition`.
inline constexpr auto stable_partition = partition.named("stable_partition");

}  // namespace volley
