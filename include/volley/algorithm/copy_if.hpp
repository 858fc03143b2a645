#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `copy_if(in, out, pred)`: stable. Gives the end of the output.
/// Waits: no. Scratch: one count for each tile; more if the output overlaps the input.
inline constexpr detail::algorithm copy_if(
    "copy_if", detail::form<detail::role::in, detail::role::to>([](detail::call& self, const auto& in, const auto& out,
                                                                   const auto& pred) {
      return out.at(detail::select(self, {detail::flagged(in, pred), out}));
    }));

}  // namespace volley
