#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `transform_exclusive_scan(in, out, init, op, f)`: `exclusive_scan` of what `f` gives.
/// Waits: no. Scratch: one value for each tile.
inline constexpr detail::algorithm transform_exclusive_scan(
    "transform_exclusive_scan",
    detail::form<detail::role::in, detail::role::to>([](detail::call& self, const auto& in, const auto& out,
                                                        const auto& init, const auto& op, const auto& function) {
      detail::scan_job job = detail::scan_of(detail::applied(in, function), out, op, init);
      job.exclusive = true;
      return out.at(detail::scan(self, job));
    }));

}  // namespace volley
