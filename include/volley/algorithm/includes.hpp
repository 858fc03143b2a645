#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `includes(in, in2[, less])`: whether the sorted `in` holds each key at least as often as the sorted `in2`.
/// Waits: no. Scratch: two positions for each tile.
inline constexpr auto includes =
    detail::algorithm<"in, in, [binary]">("includes", [](auto& call, auto& in, auto& in2, auto&... before) {
      const auto both = detail::ordered_inputs(in, in2, before...);
      return detail::typed<bool>(detail::includes(call, both.first, both.second, both.less));
    });

}  // namespace volley
