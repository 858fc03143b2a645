#pragma once

#include <volley/algorithm/for_each.hpp>

namespace volley {

/// `for_each_n(first, n, f)`: `for_each` of `n` elements. Gives `first + n`.
/// Waits: no. Scratch: none.
inline constexpr detail::algorithm for_each_n(
    "for_each_n",
    detail::form<detail::role::from>([](detail::call& self, const auto& in, const auto& size, const auto& function) {
      const auto elements = in.with(detail::fit(self, in, detail::count_of(size), detail::fault::input_too_short));
      detail::visit_all(self, elements, function);
      return in.at(elements.size());
    }));

}  // namespace volley
