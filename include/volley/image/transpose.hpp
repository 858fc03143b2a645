#pragma once

#include <volley/detail/primitive/images.hpp>
#include <volley/detail/typed/algorithm.hpp>

namespace volley {

/// `transpose(in, out)`: copies `in` with its axes in reverse order.
/// Waits: no. Scratch: none, unless they overlap.
inline constexpr detail::algorithm transpose("transpose", detail::form<detail::role::in, detail::role::to>(
                                                              [](detail::call& self, const auto& in, const auto& out) {
                                                                detail::transpose(self, in, out);
                                                              }));

}  // namespace volley
