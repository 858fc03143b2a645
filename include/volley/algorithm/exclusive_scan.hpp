#pragma once

#include <functional>

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `exclusive_scan(in, out[, init[, op]])`: `op` is associative; sums have the type of `init`.
/// Waits: no. Scratch: one value for each tile.
inline constexpr detail::algorithm exclusive_scan(
    "exclusive_scan",
    detail::form<detail::role::in, detail::role::to>(
        []<class In, class Init = detail::value_t<In>, class Op = std::plus<>>(detail::call& self, const In& in,
                                                                               const auto& out, const Init& init = {},
                                                                               const Op& op = {}) {
          detail::scan_job job = detail::scan_of(in, out, op, init);
          job.exclusive = true;
          return out.at(detail::scan(self, job));
        }));

}  // namespace volley
