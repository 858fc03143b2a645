#pragma once

#include <functional>

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `unique(range[, same])`: keeps the first element of each run. Gives the new end.
/// Waits: no. Scratch: as `remove_if`.
inline constexpr auto unique =
    detail::algorithm<"inout, [binary]">("unique", [](auto& call, auto& elements, auto&... same) {
      return elements.at(detail::unique(call, elements, detail::in_place(elements), elements.equivalence(same...)));
    });

}  // namespace volley
