#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `read(it)`: a future of the element at a known or pending position.
/// Waits: no. Scratch: none.
inline constexpr detail::algorithm read("read", detail::form<detail::role::from>([]<class In>(detail::call& self,
                                                                                              const In& in) {
                                          const detail::sequence cell = self.temporary(in.element(), 1);
                                          detail::map(self, detail::fit(self, in, 1, detail::fault::input_too_short),
                                                      cell);
                                          return detail::typed<detail::value_t<In>>(self.value_of(cell));
                                        }));

}  // namespace volley
