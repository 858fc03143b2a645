#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `none_of(in, pred)`: true for an empty range. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr auto none_of = detail::algorithm<"pass, unary">("none_of", [](auto& call, auto& in, auto& pred) {
  return detail::typed<bool>(detail::has_true(call, in.tested(pred), false));
});

}  // namespace volley
