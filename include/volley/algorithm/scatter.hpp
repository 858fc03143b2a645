#pragma once

#include <type_traits>

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `scatter(in, indices, out)`: `out[indices[i]] = in[i]`. The indices must differ; one outside `out` is
/// `errc::out_of_range`.
/// Waits: no. Scratch: none, unless the output overlaps an input.
inline constexpr detail::algorithm scatter(
    "scatter", detail::form<detail::role::in, detail::role::from, detail::role::to>(
                   []<class Indices>(detail::call& self, const auto& in, const Indices& indices, const auto& out) {
                     static_assert(std::is_integral_v<detail::value_t<Indices>>, "the indices must be integers");
                     detail::scatter(self, in, indices,
                                     detail::repeated(detail::literal(detail::bool_type(), 1), in.size()), out);
                   }));

}  // namespace volley
