#pragma once

#include <volley/detail/ir/view.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `transform(in, out, f)` and `transform(in, in2, out, f)`. Gives the end of the output.
/// Waits: no. Scratch: none, unless the output overlaps an input without being it.
inline constexpr auto transform =
    detail::algorithm<"in, from, to, binary">("transform", [](auto& call, auto& in, auto& in2, auto& out,
                                                              auto& function) {
      detail::match_shapes(call, in, in2);
      detail::match_shapes(call, in, out);
      detail::match_shapes(call, in2, out);
      return out.at(detail::map(call, detail::combined(call, in, in2, function), out));
    }).also<"pass, to, unary">([](auto& call, auto& in, auto& out, auto& function) {
      detail::match_shapes(call, in, out);
      return out.at(detail::map(call, in.applied(function), out));
    });

}  // namespace volley
