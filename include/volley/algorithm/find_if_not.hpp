#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `find_if_not(in, pred)`: the first element for which `pred` fails, or the end. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr auto find_if_not = detail::algorithm<"in, unary">("find_if_not", [](auto& call, auto& in, auto& pred) {
  return in.at(detail::find_first(call, in.flags(detail::negated(in.predicate(pred)))));
});

}  // namespace volley
