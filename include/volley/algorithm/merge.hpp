#pragma once

#include <volley/detail/typed/mixing.hpp>

namespace volley {

/// `merge(in, in2, out[, less])`: stable. Gives the end of the output.
/// Waits: no. Scratch: one position for each tile.
inline constexpr auto merge =
    detail::algorithm<"in, in, to, [binary]">("merge", [](auto& call, auto& in, auto& in2, auto& out, auto&... before) {
      const auto both = detail::ordered_inputs(in, in2, before...);
      return out.at(detail::merge(call, both.first, both.second, both.into(out), both.less));
    });

}  // namespace volley
