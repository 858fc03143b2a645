#pragma once

#include <type_traits>

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `scatter(in, indices, out)`: `out[indices[i]] = in[i]`. The indices must differ; one outside `out` is
/// `errc::out_of_range`.
/// Waits: no. Scratch: none, unless the output overlaps an input.
inline constexpr auto scatter =
    detail::algorithm<"in, from, to">("scatter", [](auto& call, auto& in, auto& indices, auto& out) {
      detail::scatter(call, in, detail::as_indices(indices),
                      detail::repeated(detail::literal(detail::bool_type(), 1), in.size()), out);
    });

}  // namespace volley
