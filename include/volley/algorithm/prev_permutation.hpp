#pragma once

#include <volley/detail/algorithm/compare.hpp>
#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `prev_permutation(range[, less])`: false if the range was the first permutation, and is now the last.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr detail::algorithm prev_permutation(
    "prev_permutation",
    detail::form<detail::role::inout>([]<class In, class Less = decltype(less)>(detail::call& self, const In& elements,
                                                                                const Less& before = {}) {
      return detail::typed<bool>(
          detail::next_permutation(self, elements, detail::exchanged(detail::relation<In>(before))));
    }));

}  // namespace volley
