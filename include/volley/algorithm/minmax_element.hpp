#pragma once

#include <utility>

#include <volley/detail/algorithm/extrema.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `minmax_element(in[, less])`: the first of the smallest elements and the last of the largest.
/// Waits: no. Scratch: two values and positions for each work-group.
inline constexpr auto minmax_element =
    detail::algorithm<"in, [binary]">("minmax_element", [](auto& call, auto& in, auto&... before) {
      const auto both = detail::minmax_positions(call, in, in.order(before...));
      return std::pair(in.at(both.first), in.at(both.second));
    });

}  // namespace volley
