#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `any_of(in, pred)`: false for an empty range. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr auto any_of = detail::algorithm<"pass, unary">("any_of", [](auto& call, auto& in, auto& pred) {
  return detail::typed<bool>(detail::has_true(call, in.tested(pred)));
});

}  // namespace volley
