#pragma once

#include <volley/detail/ir/view.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `copy(in, out)`: copies, and converts to the type of `out`. The ranges may overlap. Gives the end of the output.
/// Waits: no. Scratch: none, unless they overlap.
inline constexpr detail::algorithm copy(
    "copy", detail::form<detail::role::in, detail::role::to>([](detail::call& self, const auto& in, const auto& out) {
      detail::match_shapes(self, in, out);
      return out.at(detail::map(self, in, out));
    }));

}  // namespace volley
