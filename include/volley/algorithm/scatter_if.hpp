#pragma once

#include <functional>
#include <type_traits>

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `scatter_if(in, indices, stencil, out[, pred])`: `scatter` of the elements for which `pred(stencil[i])` holds.
/// Waits: no. Scratch: none, unless the output overlaps an input.
inline constexpr auto scatter_if = detail::algorithm<"in, from, from, to, [unary]">(
    "scatter_if", [](auto& call, auto& in, auto& indices, auto& stencil, auto& out, auto&... pred) {
      detail::scatter(call, in, detail::as_indices(indices), stencil.tested(pred...), out);
    });

}  // namespace volley
