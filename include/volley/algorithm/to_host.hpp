#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `to_host(in)`: a future of a `std::vector` with the elements as they are at this point of the program.
/// Waits: no. Scratch: pinned host memory for the upper bound of the size.
inline constexpr detail::algorithm to_host("to_host", detail::form<detail::role::in>([]<class In>(detail::call& self,
                                                                                                  const In& in) {
                                             return detail::download<detail::value_t<In>>{detail::snapshot(self, in)};
                                           }));

}  // namespace volley
