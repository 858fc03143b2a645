#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `find_if(in, pred)`: the first element for which `pred` holds, or the end. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr auto find_if = detail::algorithm<"in, unary">(
    "find_if", [](auto& call, auto& in, auto& pred) { return in.at(detail::find_first(call, in.tested(pred))); });

}  // namespace volley
