#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `replace_if(range, pred, fresh)`: sets the elements for which `pred` holds to `fresh`.
/// Waits: no. Scratch: none.
inline constexpr detail::algorithm replace_if(
    "replace_if", detail::form<detail::role::inout>([]<class In>(detail::call& self, const In& elements,
                                                                 const auto& pred, const auto& fresh) {
      detail::replace(self, elements, elements, detail::predicate<In>(pred), detail::value_term(fresh));
    }));

}  // namespace volley
