#pragma once

#include <functional>

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `inclusive_scan(in, out[, op[, init]])`: `op` is associative; sums have the type of `init`, or else of the input.
/// Waits: no. Scratch: one value for each tile.
inline constexpr detail::algorithm inclusive_scan(
    "inclusive_scan", detail::form<detail::role::in, detail::role::to>(
                          []<class Op = std::plus<>>(detail::call& self, const auto& in, const auto& out,
                                                     const Op& op = {}, const auto&... init)
                            requires(sizeof...(init) <= 1)
                          { return out.at(detail::scan(self, detail::scan_of(in, out, op, init...))); }));

}  // namespace volley
