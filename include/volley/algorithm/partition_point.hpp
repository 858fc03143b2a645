#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `partition_point(in, pred)`: the first element of a partitioned range for which `pred` fails.
/// Waits: no. Scratch: none.
inline constexpr detail::algorithm partition_point(
    "partition_point", detail::form<detail::role::in>([](detail::call& self, const auto& in, const auto& pred) {
      return in.at(detail::partition_point(self, detail::tested(in, pred)));
    }));

}  // namespace volley
