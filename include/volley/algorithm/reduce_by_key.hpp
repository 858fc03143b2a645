#pragma once

#include <functional>
#include <utility>

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `reduce_by_key(keys, values, keys_out, values_out[, op[, same]])`: for each run of equal keys, its first key and the
/// fold of its values. Gives the ends of both outputs.
/// Waits: no. Scratch: one value for each tile.
inline constexpr detail::algorithm reduce_by_key(
    "reduce_by_key", detail::form<detail::role::in, detail::role::from, detail::role::to, detail::role::to>(
                         []<class Keys, class Values, class Op = std::plus<>, class Same = std::equal_to<>>(
                             detail::call& self, const Keys& keys, const Values& values, const auto& keys_out,
                             const auto& values_out, const Op& op = {}, const Same& same = {}) {
                           using value = detail::value_t<Values>;
                           const detail::count runs = detail::reduce_runs(self, keys, values, keys_out, values_out,
                                                                          detail::relation<Keys>(same),
                                                                          detail::trace_binary<value, value>(op));
                           return std::pair(keys_out.at(runs), values_out.at(runs));
                         }));

}  // namespace volley
