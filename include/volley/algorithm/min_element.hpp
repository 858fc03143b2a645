#pragma once

#include <volley/detail/algorithm/extrema.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `min_element(in[, less])`: the first of the smallest elements.
/// Waits: no. Scratch: one value and position for each work-group.
inline constexpr auto min_element = detail::algorithm<"in, [binary]">(
    "min_element",
    [](auto& call, auto& in, auto&... before) { return in.at(detail::min_position(call, in, in.order(before...))); });

}  // namespace volley
