#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `reverse(range)`
/// Waits: no. Scratch: none.
inline constexpr detail::algorithm reverse("reverse", detail::form<detail::role::inout>([](detail::call& self,
                                                                                           const auto& elements) {
                                             detail::reverse(self, elements);
                                           }));

}  // namespace volley
