#pragma once

#include <functional>

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `equal(in, in2[, same])`: `in2` may lack its end; if it has one, the sizes must be equal too. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr auto equal =
    detail::two_range_algorithm("equal", []<class In, class In2, class Same = std::equal_to<>>(
                                             detail::call& self, const In& in, const In2& in2, const Same& same = {}) {
      return detail::typed<bool>(
          detail::equal(self, in, in2, detail::trace_mixed<detail::value_t<In>, detail::value_t<In2>>(same)));
    });

}  // namespace volley
