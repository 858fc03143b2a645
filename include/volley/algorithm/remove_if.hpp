#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `remove_if(range, pred)`: drops the elements for which `pred` holds. Stable. Gives the new end.
/// Waits: no. Scratch: one count for each tile; a copy of the range, except on a GPU whose groups make progress.
inline constexpr auto remove_if =
    detail::algorithm<"inout, unary">("remove_if", [](auto& call, auto& elements, auto& pred) {
      return elements.at(
          detail::select_if(call, elements, detail::in_place(elements), detail::negated(elements.predicate(pred))));
    });

}  // namespace volley
