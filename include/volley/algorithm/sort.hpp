#pragma once

#include <optional>

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `sort(range[, less])`: a radix sort for numbers in their plain order or its reverse, else a merge sort.
/// Waits: no. Scratch: a copy of the range.
inline constexpr detail::algorithm sort(
    "sort",
    detail::form<detail::role::inout>([]<class Keys, class Less = decltype(less)>(detail::call& self, const Keys& keys,
                                                                                  const Less& before = {}) {
      detail::sort(self, keys, std::nullopt, detail::relation<Keys>(before));
    }));

}  // namespace volley
