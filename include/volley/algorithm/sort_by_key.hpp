#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `sort_by_key(keys, values[, less])`: `sort`, and the values move with their keys.
/// Waits: no. Scratch: up to two copies of both.
inline constexpr detail::algorithm sort_by_key(
    "sort_by_key", detail::form<detail::role::inout, detail::role::to>(
                       []<class Keys, class Less = decltype(less)>(detail::call& self, const Keys& keys,
                                                                   const auto& values, const Less& before = {}) {
                         detail::sort(self, keys, values, detail::relation<Keys>(before));
                       }));

}  // namespace volley
