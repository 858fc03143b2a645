#pragma once

#include <functional>

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `equal(in, in2[, same])`: `in2` may lack its end; if it has one, the sizes must be equal too. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr auto equal = detail::two_range_algorithm("equal", [](auto& call, auto& in, auto& in2, auto&... same) {
  return detail::typed<bool>(detail::equal(call, in, in2, detail::equality_between(in, in2, same...)));
});

}  // namespace volley
