#pragma once

#include <functional>

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `unique_copy(in, out[, same])`: copies the first element of each run. Gives the end of the output.
/// Waits: no. Scratch: one count for each tile.
inline constexpr detail::algorithm unique_copy(
    "unique_copy", detail::form<detail::role::in, detail::role::to>(
                       []<class In, class Same = std::equal_to<>>(detail::call& self, const In& in, const auto& out,
                                                                  const Same& same = {}) {
                         return out.at(detail::unique(self, in, out, detail::relation<In>(same)));
                       }));

}  // namespace volley
