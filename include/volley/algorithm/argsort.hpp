#pragma once

#include <type_traits>

#include <volley/detail/algorithm/selection.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `argsort(in, indices[, less])`: the positions of the elements, in the order that `stable_sort` would give them. An
/// index type too narrow for the input is `errc::out_of_range`. Gives the end of the indices.
/// Waits: no. Scratch: a copy of the input with its positions, and what `sort_by_key` needs for them.
inline constexpr detail::algorithm argsort(
    "argsort",
    detail::form<detail::role::in, detail::role::to>(
        []<class In, class Indices, class Less = decltype(less)>(detail::call& self, const In& in,
                                                                 const Indices& indices, const Less& before = {}) {
          static_assert(std::is_integral_v<detail::value_t<Indices>>, "the indices must be integers");
          return indices.at(detail::sort_positions(self, in, indices, detail::relation<In>(before)));
        }));

}  // namespace volley
