#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `find(in, value)`: the first element that equals `value`, or the end. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr auto find = detail::algorithm<"in, value">("find", [](auto& call, auto& in, auto& value) {
  return in.at(detail::find_first(call, in.flags(in.equal_to(value))));
});

}  // namespace volley
