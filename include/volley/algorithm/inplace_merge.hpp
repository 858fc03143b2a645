#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `inplace_merge(first, middle, last[, less])` or `inplace_merge(range, middle[, less])`: stable.
/// Waits: no. Scratch: a copy of the range.
inline constexpr auto inplace_merge = detail::algorithm<"inout, middle, [binary]">(
    "inplace_merge", [](auto& call, auto& elements, auto& head, auto&... before) {
      detail::inplace_merge(call, elements, detail::middle_of(call, elements, head), elements.order(before...));
    });

}  // namespace volley
