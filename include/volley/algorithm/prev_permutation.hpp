#pragma once

#include <volley/detail/algorithm/compare.hpp>
#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `prev_permutation(range[, less])`: false if the range was the first permutation, and is now the last.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr auto prev_permutation =
    detail::algorithm<"inout, [binary]">("prev_permutation", [](auto& call, auto& elements, auto&... before) {
      return detail::typed<bool>(
          detail::next_permutation(call, elements, detail::exchanged(elements.order(before...))));
    });

}  // namespace volley
