#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `is_sorted_until(in[, less])`: the first element that is less than the one before, or the end. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr auto is_sorted_until = detail::algorithm<"in, [binary]">(
    "is_sorted_until",
    [](auto& call, auto& in, auto&... before) { return in.at(detail::sorted_until(call, in, in.order(before...))); });

}  // namespace volley
