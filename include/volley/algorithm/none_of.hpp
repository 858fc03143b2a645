#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `none_of(in, pred)`: true for an empty range. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr detail::algorithm none_of(
    "none_of", detail::form<detail::role::in>([](detail::call& self, const auto& in, const auto& pred) {
      return detail::typed<bool>(detail::has_true(self, detail::tested(in, pred), false));
    }));

}  // namespace volley
