#pragma once

#include <functional>

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `adjacent_find(in[, same])`: the first element that equals the next, or the end. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr detail::algorithm adjacent_find(
    "adjacent_find",
    detail::form<detail::role::in>([]<class In, class Same = std::equal_to<>>(detail::call& self, const In& in,
                                                                              const Same& same = {}) {
      return in.at(detail::adjacent_find(self, in, detail::relation<In>(same)));
    }));

}  // namespace volley
