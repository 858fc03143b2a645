#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `distance(first, last)`: a `future<std::size_t>`, where either end may be pending.
/// Waits: no. Scratch: none.
inline constexpr detail::algorithm distance("distance",
                                            detail::form<detail::role::in>([](detail::call& /*self*/, const auto& in) {
                                              return in.size();
                                            }));

}  // namespace volley
