#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `any_of(in, pred)`: false for an empty range. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr detail::algorithm any_of(
    "any_of", detail::form<detail::role::in>([](detail::call& self, const auto& in, const auto& pred) {
      return detail::typed<bool>(detail::has_true(self, detail::tested(in, pred)));
    }));

}  // namespace volley
