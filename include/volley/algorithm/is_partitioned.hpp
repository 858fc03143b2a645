#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `is_partitioned(in, pred)`: whether the elements for which `pred` holds come first. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr detail::algorithm is_partitioned(
    "is_partitioned", detail::form<detail::role::in>([](detail::call& self, const auto& in, const auto& pred) {
      return detail::typed<bool>(detail::is_partitioned(self, detail::tested(in, pred)));
    }));

}  // namespace volley
