#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `next_permutation(range[, less])`: false if the range was the last permutation, and is now the first.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr auto next_permutation =
    detail::algorithm<"inout, [binary]">("next_permutation", [](auto& call, auto& elements, auto&... before) {
      return detail::typed<bool>(detail::next_permutation(call, elements, elements.order(before...)));
    });

}  // namespace volley
