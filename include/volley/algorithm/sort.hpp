#pragma once

#include <optional>

#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `sort(range[, less])`: a radix sort for numbers in their plain order or its reverse, else a merge sort.
/// Waits: no. Scratch: a copy of the range.
inline constexpr auto sort = detail::algorithm<"inout, [binary]">("sort", [](auto& call, auto& keys, auto&... before) {
  detail::sort(call, keys, std::nullopt, keys.order(before...));
});

}  // namespace volley
