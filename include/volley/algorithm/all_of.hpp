#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `all_of(in, pred)`: true for an empty range. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr detail::algorithm all_of(
    "all_of", detail::form<detail::role::in>([]<class In>(detail::call& self, const In& in, const auto& pred) {
      return detail::typed<bool>(
          detail::has_true(self, detail::flags_of(in, detail::negated(detail::predicate<In>(pred))), false));
    }));

}  // namespace volley
