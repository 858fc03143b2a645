#pragma once

#include <functional>
#include <utility>

#include <volley/detail/algorithm/on_first.hpp>
#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `unique_by_key(keys, values[, same])`: keeps the first key of each run, and its value. Gives the new ends of both.
/// Waits: no. Scratch: a copy of both.
inline constexpr detail::algorithm unique_by_key(
    "unique_by_key", detail::form<detail::role::inout, detail::role::to>(
                         []<class Keys, class Same = std::equal_to<>>(detail::call& self, const Keys& keys,
                                                                      const auto& values, const Same& same = {}) {
                           const auto both = detail::zip_inputs(self, keys, values);
                           const detail::count kept =
                               detail::unique(self, both, both, detail::on_first(detail::relation<Keys>(same)));
                           return std::pair(keys.at(kept), values.at(kept));
                         }));

}  // namespace volley
