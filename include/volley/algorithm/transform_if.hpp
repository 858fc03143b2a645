#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `transform_if(in, out, f, pred)`: `f` of the elements for which `pred` holds; it sees no other. Stable. Gives the
/// end of the output.
/// Waits: no. Scratch: one count for each tile.
inline constexpr detail::algorithm transform_if(
    "transform_if",
    detail::form<detail::role::in, detail::role::to>(
        []<class In, class F>(detail::call& self, const In& in, const auto& out, const F& function, const auto& pred) {
          using given = detail::value_t<In>;
          const detail::unary changed = detail::trace_unary<detail::traced_result_t<F, given>, given>(function);
          return out.at(detail::select_if(self, in, out, detail::predicate<In>(pred), changed));
        }));

}  // namespace volley
