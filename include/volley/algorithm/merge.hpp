#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `merge(in, in2, out[, less])`: stable. Gives the end of the output.
/// Waits: no. Scratch: one position for each tile.
inline constexpr detail::algorithm merge(
    "merge", detail::form<detail::role::in, detail::role::in, detail::role::to>(
                 []<class In, class Less = decltype(less)>(detail::call& self, const In& in, const auto& in2,
                                                           const auto& out, const Less& before = {}) {
                   return out.at(detail::merge(self, in, in2, out, detail::relation<In>(before)));
                 }));

}  // namespace volley
