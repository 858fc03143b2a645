#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `is_sorted(in[, less])`: whether no element is less than the one before. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr detail::algorithm is_sorted(
    "is_sorted",
    detail::form<detail::role::in>([]<class In, class Less = decltype(less)>(detail::call& self, const In& in,
                                                                             const Less& before = {}) {
      const detail::sequence falls = detail::compared_with_next(in, detail::exchanged(detail::relation<In>(before)));
      return detail::typed<bool>(detail::has_true(self, falls, false));
    }));

}  // namespace volley
