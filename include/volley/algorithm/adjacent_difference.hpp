#pragma once

#include <functional>

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `adjacent_difference(in, out[, op])`: the first element, then `op(in[i], in[i - 1])`. Gives the end of the output.
/// Waits: no. Scratch: a copy of the input if the output overlaps it.
inline constexpr detail::algorithm adjacent_difference(
    "adjacent_difference",
    detail::form<detail::role::in, detail::role::to>(
        []<class In, class Op = std::minus<>>(detail::call& self, const In& in, const auto& out, const Op& op = {}) {
          using given = detail::value_t<In>;
          const detail::binary subtract = detail::trace_binary<detail::traced_result_t<Op, given, given>, given>(op);
          return out.at(detail::adjacent_difference(self, in, out, subtract));
        }));

}  // namespace volley
