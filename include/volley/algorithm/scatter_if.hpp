#pragma once

#include <functional>
#include <type_traits>

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `scatter_if(in, indices, stencil, out[, pred])`: `scatter` of the elements for which `pred(stencil[i])` holds.
/// Waits: no. Scratch: none, unless the output overlaps an input.
inline constexpr detail::algorithm scatter_if(
    "scatter_if",
    detail::form<detail::role::in, detail::role::from, detail::role::from, detail::role::to>(
        []<class Indices, class Pred = std::identity>(detail::call& self, const auto& in, const Indices& indices,
                                                      const auto& stencil, const auto& out, const Pred& pred = {}) {
          static_assert(std::is_integral_v<detail::value_t<Indices>>, "the indices must be integers");
          detail::scatter(self, in, indices, detail::tested(stencil, pred), out);
        }));

}  // namespace volley
