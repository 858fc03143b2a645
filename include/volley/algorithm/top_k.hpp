#pragma once

#include <volley/detail/algorithm/selection.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `top_k(in, out, k[, before])`: the `k` elements that sorting by `before` would put first, in that order; all if
/// there are fewer. By default that is `vl::greater`: the largest first. Not stable. Gives the end of the output.
/// Waits: no. Scratch: a few times the square root of `k` times the size; two copies if `k` may be over a sixteenth.
inline constexpr detail::algorithm top_k(
    "top_k", detail::form<detail::role::in, detail::role::to>(
                 []<class In, class Before = decltype(greater)>(detail::call& self, const In& in, const auto& out,
                                                                const auto& k, const Before& before = {}) {
                   return out.at(detail::copy_least(self, in, out, detail::count_of(k), detail::relation<In>(before)));
                 }));

}  // namespace volley
