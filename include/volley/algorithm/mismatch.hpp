#pragma once

#include <functional>
#include <utility>

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `mismatch(in, in2[, same])`: the first place where they differ, in both. `in2` may lack its end. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr auto mismatch =
    detail::two_range_algorithm("mismatch", [](auto& call, auto& in, auto& in2, auto&... same) {
      const auto at = detail::find_first(
          call, detail::compared(in, in2, detail::negated(detail::equality_between(in, in2, same...))));
      return std::pair(in.at(at), in2.at(at));
    });

}  // namespace volley
