#pragma once

#include <volley/detail/ir/view.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `copy(in, out)`: copies, and converts to the type of `out`. The ranges may overlap. Gives the end of the output.
/// Waits: no. Scratch: none, unless they overlap.
inline constexpr auto copy = detail::algorithm<"pass, to">("copy", [](auto& call, auto& in, auto& out) {
  detail::match_shapes(call, in, out);
  return out.at(detail::map(call, in, out));
});

}  // namespace volley
