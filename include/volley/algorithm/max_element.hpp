#pragma once

#include <volley/detail/algorithm/compare.hpp>
#include <volley/detail/algorithm/extrema.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `max_element(in[, less])`: the first of the largest elements.
/// Waits: no. Scratch: one value and position for each work-group.
inline constexpr auto max_element =
    detail::algorithm<"in, [binary]">("max_element", [](auto& call, auto& in, auto&... before) {
      return in.at(detail::min_position(call, in, detail::exchanged(in.order(before...))));
    });

}  // namespace volley
