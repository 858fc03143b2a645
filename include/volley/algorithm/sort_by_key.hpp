#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `sort_by_key(keys, values[, less])`: `sort`, and the values move with their keys.
/// Waits: no. Scratch: up to two copies of both.
inline constexpr auto sort_by_key =
    detail::algorithm<"inout, to, [binary]">("sort_by_key", [](auto& call, auto& keys, auto& values, auto&... before) {
      detail::sort(call, keys, values, keys.order(before...));
    });

}  // namespace volley
