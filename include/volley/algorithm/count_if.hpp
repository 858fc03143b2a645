#pragma once

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `count_if(in, pred)`: counts the elements for which `pred` holds, as a `std::size_t`.
/// Waits: no. Scratch: one value for each work-group.
inline constexpr auto count_if = detail::algorithm<"pass, unary">(
    "count_if", [](auto& call, auto& in, auto& pred) { return detail::count_true(call, in.tested(pred)); });

}  // namespace volley
