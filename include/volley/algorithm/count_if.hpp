#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `count_if(in, pred)`: counts the elements for which `pred` holds, as a `std::size_t`.
/// Waits: no. Scratch: one value for each work-group.
inline constexpr detail::algorithm count_if("count_if",
                                            detail::form<detail::role::in>([](detail::call& self, const auto& in,
                                                                              const auto& pred) {
                                              return detail::count_true(self, detail::tested(in, pred));
                                            }));

}  // namespace volley
