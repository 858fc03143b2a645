#pragma once

#include <volley/detail/algorithm/selection.hpp>
#include <volley/detail/typed/compose.hpp>
#include <volley/detail/typed/middle.hpp>

namespace volley {

/// `partial_sort(first, middle, last[, less])` or `partial_sort(range, middle[, less])`: brings the least elements
/// before `middle`, in order. Not stable.
/// Waits: no. Scratch: as `top_k` if `middle` is known to lie in the first sixteenth, else as `sort`.
inline constexpr detail::algorithm partial_sort(
    "partial_sort", detail::form_with_middle<detail::role::inout>([]<class Keys, class Less = decltype(less)>(
                                                                      detail::call& self, const Keys& keys,
                                                                      const auto& head, const Less& before = {}) {
      detail::sort_least(self, keys, detail::middle_of(self, keys, head), detail::relation<Keys>(before));
    }));

}  // namespace volley
