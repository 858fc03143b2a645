#pragma once

#include <optional>

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `sort(range[, less])`: a radix sort if the order is `f(a) < f(b)` or its reverse, for an `f` that gives up to 16
/// bytes of numbers, else a merge sort. Waits: no. Scratch: a copy of the range; up to three if memory allows, with the
/// values of `f`.
inline constexpr auto sort = detail::algorithm<"inout, [binary]">("sort", [](auto& call, auto& keys, auto&... before) {
  detail::sort(call, keys, std::nullopt, keys.order(before...));
});

}  // namespace volley
