#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `remove(range, value)`: drops the elements that equal `value`. Stable. Gives the new end.
/// Waits: no. Scratch: one count for each tile; a copy of the range, except on a GPU whose groups make progress.
inline constexpr auto remove = detail::algorithm<"inout, value">("remove", [](auto& call, auto& elements, auto& value) {
  return elements.at(
      detail::select_if(call, elements, detail::in_place(elements), detail::negated(elements.equal_to(value))));
});

}  // namespace volley
