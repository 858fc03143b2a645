#pragma once

#include <volley/algorithm/for_each.hpp>

namespace volley {

/// `for_each_n(first, n, f)`: `for_each` of `n` elements. Gives `first + n`.
/// Waits: no. Scratch: none.
inline constexpr auto for_each_n =
    detail::algorithm<"from, value, unary">("for_each_n", [](auto& call, auto& in, auto& size, auto& function) {
      const auto elements = detail::first_of(call, in, detail::count_of(size));
      detail::visit_all(call, elements, function);
      return in.at(elements.size());
    });

}  // namespace volley
