#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `next_permutation(range[, less])`: false if the range was the last permutation, and is now the first.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr detail::algorithm next_permutation(
    "next_permutation",
    detail::form<detail::role::inout>([]<class In, class Less = decltype(less)>(detail::call& self, const In& elements,
                                                                                const Less& before = {}) {
      return detail::typed<bool>(detail::next_permutation(self, elements, detail::relation<In>(before)));
    }));

}  // namespace volley
