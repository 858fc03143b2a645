#pragma once

#include <functional>

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `search_n(in, n, value[, same])`: the start of the first `n` such elements in a row, or the end. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr auto search_n = detail::algorithm<"in, value, value, [binary]">(
    "search_n", [](auto& call, auto& in, auto& size, auto& value, auto&... same) {
      return in.at(detail::search_run(call, in.flags(in.equal_to(value, same...)), detail::count_of(size)));
    });

}  // namespace volley
