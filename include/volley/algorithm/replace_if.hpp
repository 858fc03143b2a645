#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `replace_if(range, pred, fresh)`: sets the elements for which `pred` holds to `fresh`.
/// Waits: no. Scratch: none.
inline constexpr auto replace_if =
    detail::algorithm<"inout, unary, value">("replace_if", [](auto& call, auto& elements, auto& pred, auto& fresh) {
      detail::replace(call, elements, elements, elements.predicate(pred), detail::value_term(fresh));
    });

}  // namespace volley
