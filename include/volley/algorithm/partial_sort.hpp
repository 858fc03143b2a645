#pragma once

#include <volley/detail/algorithm/selection.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `partial_sort(first, middle, last[, less])` or `partial_sort(range, middle[, less])`: brings the least elements
/// before `middle`, in order. Not stable.
/// Waits: no. Scratch: as `top_k` if `middle` is known to lie in the first sixteenth, else as `sort`.
inline constexpr auto partial_sort = detail::algorithm<"inout, middle, [binary]">(
    "partial_sort", [](auto& call, auto& keys, auto& head, auto&... before) {
      detail::sort_least(call, keys, detail::middle_of(call, keys, head), keys.order(before...));
    });

}  // namespace volley
