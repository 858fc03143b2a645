#pragma once

#include <volley/detail/algorithm/selection.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `nth_element(first, nth, last[, less])` or `nth_element(range, nth[, less])`: `nth` gets the element that a sort
/// would put there, with none greater before it and none less after it. It selects if `nth` is known to lie in the
/// first or the last sixteenth, and otherwise sorts. Waits: no. Scratch: as `top_k` if it selects, else as `sort`.
inline constexpr auto nth_element = detail::algorithm<"inout, middle, [binary]">(
    "nth_element", [](auto& call, auto& keys, auto& head, auto&... before) {
      detail::place_nth(call, keys, detail::middle_of(call, keys, head), keys.order(before...));
    });

}  // namespace volley
