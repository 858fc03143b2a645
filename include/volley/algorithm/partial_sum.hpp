#pragma once

#include <functional>

#include <volley/detail/primitive/fold_left.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `partial_sum(in, out[, op])`: `inclusive_scan` for a plain sum, product, minimum, maximum or bitwise operation. Any
/// other `op` is applied strictly from the left, by one work-item. Gives the end of the output.
/// Waits: no. Scratch: one value for each tile.
inline constexpr detail::algorithm partial_sum(
    "partial_sum",
    detail::form<detail::role::in, detail::role::to>(
        []<class In, class Op = std::plus<>>(detail::call& self, const In& in, const auto& out, const Op& op = {}) {
          const detail::scan_job job = detail::scan_of(in, out, op);
          const bool may_regroup = detail::is_commutative(job.combine, in.element());
          return out.at(may_regroup ? detail::scan(self, job) : detail::scan_left(self, in, out, job.combine));
        }));

}  // namespace volley
