#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `copy_if(in, out, pred)`: stable. Gives the end of the output.
/// Waits: no. Scratch: one count for each tile; more if the output overlaps the input.
inline constexpr auto copy_if =
    detail::algorithm<"in, to, unary">("copy_if", [](auto& call, auto& in, auto& out, auto& pred) {
      return out.at(detail::select(call, {detail::with_flags(in, in.predicate(pred)), out}));
    });

}  // namespace volley
