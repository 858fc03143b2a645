#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `count(in, value)`: counts the elements that equal `value`, as a `std::size_t`.
/// Waits: no. Scratch: one value for each work-group.
inline constexpr detail::algorithm count(
    "count", detail::form<detail::role::in>([]<class In>(detail::call& self, const In& in, const auto& value) {
      return detail::count_true(self, detail::flags_of(in, detail::equal_to_value<In>(value)));
    }));

}  // namespace volley
