#pragma once

#include <volley/detail/ir/view.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `transform(in, out, f)` and `transform(in, in2, out, f)`. Gives the end of the output.
/// Waits: no. Scratch: none, unless the output overlaps an input without being it.
inline constexpr detail::algorithm transform(
    "transform",
    detail::form<detail::role::in, detail::role::from, detail::role::to>(
        [](detail::call& self, const auto& in, const auto& in2, const auto& out, const auto& function) {
          detail::match_shapes(self, in, in2);
          detail::match_shapes(self, in, out);
          detail::match_shapes(self, in2, out);
          const auto pairs = detail::zip_inputs(self, in, in2);
          return out.at(detail::map(self, detail::applied(pairs, detail::unpacking(function)), out));
        }),
    detail::form<detail::role::in, detail::role::to>([](detail::call& self, const auto& in, const auto& out,
                                                        const auto& function) {
      detail::match_shapes(self, in, out);
      return out.at(detail::map(self, detail::applied(in, function), out));
    }));

}  // namespace volley
