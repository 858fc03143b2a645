#pragma once

#include <type_traits>

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `gather(indices, in, out)`: `out[i] = in[indices[i]]`. An index outside `in` is `errc::out_of_range`. Gives the end
/// of the output.
/// Waits: no. Scratch: none, unless the output overlaps `in`.
inline constexpr detail::algorithm gather(
    "gather", detail::form<detail::role::in, detail::role::from, detail::role::to>(
                  []<class Indices>(detail::call& self, const Indices& indices, const auto& in, const auto& out) {
                    static_assert(std::is_integral_v<detail::value_t<Indices>>, "the indices must be integers");
                    return out.at(detail::map(self, detail::gathered(in, indices), out));
                  }));

}  // namespace volley
