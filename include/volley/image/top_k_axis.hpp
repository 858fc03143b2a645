#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>

#include <volley/detail/typed/compose.hpp>

namespace volley {

namespace detail {

void top_k_axis(call& self, const sequence& in, std::size_t axis, const sequence& out, const sequence& positions,
                const binary& before);

}  // namespace detail

/// `top_k_axis(in, axis, out, positions[, before])`: the first `out.extent(axis)` elements that a stable sort by
/// `before` would give each line, and where they were along the axis. By default that is `vl::greater`: the largest
/// first. Either output may be `vl::discard`. More than a line has, or a position type too narrow for it, is
/// `errc::out_of_range`.
/// Waits: no. Scratch: as many as it takes for each part of a long line; to take over 256, as `sort_axis`.
inline constexpr auto top_k_axis = detail::algorithm<"in, value, to, to, [binary]">(
    "top_k_axis", [](auto& call, auto& in, std::integral auto axis, auto& out, auto& positions, auto&... before) {
      using position = detail::value_t<decltype(positions)>;
      static_assert(std::is_integral_v<position> || std::is_same_v<position, detail::ignored>,
                    "the positions follow the values, and must be integers or vl::discard");
      detail::top_k_axis(call, in, static_cast<std::size_t>(axis), out, positions,
                         in.order(detail::nth<0>(before..., greater)));
    });

}  // namespace volley
