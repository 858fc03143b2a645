#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `replace(range, value, fresh)`: sets the elements that equal `value` to `fresh`.
/// Waits: no. Scratch: none.
inline constexpr auto replace =
    detail::algorithm<"inout, value, value">("replace", [](auto& call, auto& elements, auto& value, auto& fresh) {
      detail::replace(call, elements, elements, elements.equal_to(value), detail::value_term(fresh));
    });

}  // namespace volley
