#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>
#include <volley/detail/typed/middle.hpp>

namespace volley {

/// `inplace_merge(first, middle, last[, less])` or `inplace_merge(range, middle[, less])`: stable.
/// Waits: no. Scratch: a copy of the range.
inline constexpr detail::algorithm inplace_merge(
    "inplace_merge", detail::form_with_middle<detail::role::inout>([]<class In, class Less = decltype(less)>(
                                                                       detail::call& self, const In& elements,
                                                                       const auto& head, const Less& before = {}) {
      detail::inplace_merge(self, elements, detail::middle_of(self, elements, head), detail::relation<In>(before));
    }));

}  // namespace volley
