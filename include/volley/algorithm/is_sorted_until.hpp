#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `is_sorted_until(in[, less])`: the first element that is less than the one before, or the end. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr detail::algorithm is_sorted_until(
    "is_sorted_until",
    detail::form<detail::role::in>([]<class In, class Less = decltype(less)>(detail::call& self, const In& in,
                                                                             const Less& before = {}) {
      return in.at(detail::sorted_until(self, in, detail::relation<In>(before)));
    }));

}  // namespace volley
