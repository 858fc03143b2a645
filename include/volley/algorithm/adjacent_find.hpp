#pragma once

#include <functional>

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `adjacent_find(in[, same])`: the first element that equals the next, or the end. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr auto adjacent_find =
    detail::algorithm<"in, [binary]">("adjacent_find", [](auto& call, auto& in, auto&... same) {
      return in.at(detail::adjacent_find(call, in, in.equivalence(same...)));
    });

}  // namespace volley
