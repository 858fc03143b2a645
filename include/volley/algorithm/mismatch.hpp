#pragma once

#include <functional>
#include <utility>

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `mismatch(in, in2[, same])`: the first place where they differ, in both. `in2` may lack its end. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr auto mismatch = detail::two_range_algorithm(
    "mismatch", []<class In, class In2, class Same = std::equal_to<>>(detail::call& self, const In& in, const In2& in2,
                                                                      const Same& same = {}) {
      const detail::binary differ =
          detail::negated(detail::trace_mixed<detail::value_t<In>, detail::value_t<In2>>(same));
      const detail::count at = detail::find_first(self, detail::compared(in, in2, differ));
      return std::pair(in.at(at), in2.at(at));
    });

}  // namespace volley
