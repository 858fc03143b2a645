#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `is_sorted(in[, less])`: whether no element is less than the one before. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr auto is_sorted =
    detail::algorithm<"in, [binary]">("is_sorted", [](auto& call, auto& in, auto&... before) {
      return detail::typed<bool>(
          detail::has_true(call, detail::compared_with_next(in, detail::exchanged(in.order(before...))), false));
    });

}  // namespace volley
