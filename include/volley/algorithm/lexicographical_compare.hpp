#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `lexicographical_compare(in, in2[, less])`: whether `in` comes before `in2` in a dictionary. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr detail::algorithm lexicographical_compare(
    "lexicographical_compare",
    detail::form<detail::role::in, detail::role::in>(
        []<class In, class In2, class Less = decltype(less)>(detail::call& self, const In& in, const In2& in2,
                                                             const Less& before = {}) {
          using left = detail::value_t<In>;
          using right = detail::value_t<In2>;
          return detail::typed<bool>(detail::lexicographical_compare(
              self, in, in2, detail::trace_mixed<left, right>(before), detail::trace_mixed<right, left>(before)));
        }));

}  // namespace volley
