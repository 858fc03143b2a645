#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `count(in, value)`: counts the elements that equal `value`, as a `std::size_t`.
/// Waits: no. Scratch: one value for each work-group.
inline constexpr auto count = detail::algorithm<"pass, value">(
    "count", [](auto& call, auto& in, auto& value) { return detail::count_true(call, in.flags(in.equal_to(value))); });

}  // namespace volley
