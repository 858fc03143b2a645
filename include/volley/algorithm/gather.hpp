#pragma once

#include <type_traits>

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `gather(indices, in, out)`: `out[i] = in[indices[i]]`. An index outside `in` is `errc::out_of_range`. Gives the end
/// of the output.
/// Waits: no. Scratch: none, unless the output overlaps `in`.
inline constexpr auto gather =
    detail::algorithm<"in, from, to">("gather", [](auto& call, auto& indices, auto& in, auto& out) {
      return out.at(detail::map(call, detail::gathered(in, detail::as_indices(indices)), out));
    });

}  // namespace volley
