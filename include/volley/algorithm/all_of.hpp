#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `all_of(in, pred)`: true for an empty range. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr auto all_of = detail::algorithm<"pass, unary">("all_of", [](auto& call, auto& in, auto& pred) {
  return detail::typed<bool>(detail::has_true(call, in.flags(detail::negated(in.predicate(pred))), false));
});

}  // namespace volley
