#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `transform_if(in, out, f, pred)`: `f` of the elements for which `pred` holds; it sees no other. Stable. Gives the
/// end of the output.
/// Waits: no. Scratch: one count for each tile.
inline constexpr auto transform_if = detail::algorithm<"in, to, unary, unary">(
    "transform_if", [](auto& call, auto& in, auto& out, auto& function, auto& pred) {
      using given = detail::value_t<decltype(in)>;
      const auto changed = detail::trace_unary<detail::traced_result_t<decltype(function), given>, given>(function);
      return out.at(detail::select_if(call, in, out, in.predicate(pred), changed));
    });

}  // namespace volley
