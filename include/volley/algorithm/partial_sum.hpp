#pragma once

#include <functional>

#include <volley/detail/primitive/fold_left.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `partial_sum(in, out[, op])`: `inclusive_scan` for a plain sum, product, minimum, maximum or bitwise operation. Any
/// other `op` is applied strictly from the left, by one work-item. Gives the end of the output.
/// Waits: no. Scratch: one value for each tile.
inline constexpr auto partial_sum =
    detail::algorithm<"in, to, [binary]">("partial_sum", [](auto& call, auto& in, auto& out, auto&... op) {
      const auto job = detail::inclusive(in, out, op...);
      const bool may_regroup = detail::is_commutative(job.combine, job.in.element());
      return out.at(may_regroup ? detail::scan(call, job) : detail::scan_left(call, job.in, out, job.combine));
    });

}  // namespace volley
