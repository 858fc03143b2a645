#pragma once

#include <volley/detail/algorithm/selection.hpp>
#include <volley/detail/typed/compose.hpp>
#include <volley/detail/typed/middle.hpp>

namespace volley {

/// `nth_element(first, nth, last[, less])` or `nth_element(range, nth[, less])`: `nth` gets the element that a sort
/// would put there, with none greater before it and none less after it. It selects if `nth` is known to lie in the
/// first or the last sixteenth, and otherwise sorts. Waits: no. Scratch: as `top_k` if it selects, else as `sort`.
inline constexpr detail::algorithm nth_element(
    "nth_element", detail::form_with_middle<detail::role::inout>([]<class Keys, class Less = decltype(less)>(
                                                                     detail::call& self, const Keys& keys,
                                                                     const auto& head, const Less& before = {}) {
      detail::place_nth(self, keys, detail::middle_of(self, keys, head), detail::relation<Keys>(before));
    }));

}  // namespace volley
