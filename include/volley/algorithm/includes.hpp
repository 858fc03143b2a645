#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `includes(in, in2[, less])`: whether the sorted `in` holds each key at least as often as the sorted `in2`.
/// Waits: no. Scratch: two positions for each tile.
inline constexpr detail::algorithm includes(
    "includes", detail::form<detail::role::in, detail::role::in>(
                    []<class In, class Less = decltype(less)>(detail::call& self, const In& in, const auto& in2,
                                                              const Less& before = {}) {
                      return detail::typed<bool>(detail::includes(self, in, in2, detail::relation<In>(before)));
                    }));

}  // namespace volley
