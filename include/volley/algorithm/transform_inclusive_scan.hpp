#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `transform_inclusive_scan(in, out, op, f[, init])`: `inclusive_scan` of what `f` gives.
/// Waits: no. Scratch: one value for each tile.
inline constexpr detail::algorithm transform_inclusive_scan(
    "transform_inclusive_scan",
    detail::form<detail::role::in, detail::role::to>(
        [](detail::call& self, const auto& in, const auto& out, const auto& op, const auto& function,
           const auto&... init)
          requires(sizeof...(init) <= 1)
        { return out.at(detail::scan(self, detail::scan_of(detail::applied(in, function), out, op, init...))); }));

}  // namespace volley
