#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `is_partitioned(in, pred)`: whether the elements for which `pred` holds come first. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr auto is_partitioned =
    detail::algorithm<"in, unary">("is_partitioned", [](auto& call, auto& in, auto& pred) {
      return detail::typed<bool>(detail::is_partitioned(call, in.tested(pred)));
    });

}  // namespace volley
