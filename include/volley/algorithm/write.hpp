#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `write(it, value)`: sets the element at a known or pending position.
/// Waits: no. Scratch: none.
inline constexpr detail::algorithm write(
    "write",
    detail::form<detail::role::to>([]<class Out, class X = detail::value_t<Out>>(detail::call& self, const Out& out,
                                                                                 const X& value) {
      detail::map(self, detail::repeated(detail::value_term(value), 1), out);
    }));

}  // namespace volley
