#pragma once

#include <utility>

#include <volley/detail/algorithm/on_first.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `merge_by_key(keys, keys2, values, values2, keys_out, values_out[, less])`: `merge`, and the values move with their
/// keys. Stable. Gives the ends of both outputs.
/// Waits: no. Scratch: one position for each tile.
inline constexpr detail::algorithm merge_by_key(
    "merge_by_key",
    detail::form<detail::role::in, detail::role::in, detail::role::from, detail::role::from, detail::role::to,
                 detail::role::to>(
        []<class Keys, class Less = decltype(less)>(detail::call& self, const Keys& keys, const auto& keys2,
                                                    const auto& values, const auto& values2, const auto& keys_out,
                                                    const auto& values_out, const Less& before = {}) {
          const auto first = detail::zip_inputs(self, keys, values);
          const auto second = detail::zip_inputs(self, keys2, values2);
          const detail::count size = detail::merge(self, first, second, detail::paired(keys_out, values_out),
                                                   detail::on_first(detail::relation<Keys>(before)));
          return std::pair(keys_out.at(size), values_out.at(size));
        }));

}  // namespace volley
