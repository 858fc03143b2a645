#pragma once

#include <functional>

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `unique(range[, same])`: keeps the first element of each run. Gives the new end.
/// Waits: no. Scratch: a copy of the range.
inline constexpr detail::algorithm unique(
    "unique",
    detail::form<detail::role::inout>([]<class In, class Same = std::equal_to<>>(detail::call& self, const In& elements,
                                                                                 const Same& same = {}) {
      return elements.at(detail::unique(self, elements, detail::in_place(elements), detail::relation<In>(same)));
    }));

}  // namespace volley
