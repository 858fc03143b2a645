#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `replace(range, value, fresh)`: sets the elements that equal `value` to `fresh`.
/// Waits: no. Scratch: none.
inline constexpr detail::algorithm replace(
    "replace", detail::form<detail::role::inout>([]<class In>(detail::call& self, const In& elements, const auto& value,
                                                              const auto& fresh) {
      detail::replace(self, elements, elements, detail::equal_to_value<In>(value), detail::value_term(fresh));
    }));

}  // namespace volley
