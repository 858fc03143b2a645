#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `partition_point(in, pred)`: the first element of a partitioned range for which `pred` fails.
/// Waits: no. Scratch: none.
inline constexpr auto partition_point = detail::algorithm<"in, unary">(
    "partition_point",
    [](auto& call, auto& in, auto& pred) { return in.at(detail::partition_point(call, in.tested(pred))); });

}  // namespace volley
