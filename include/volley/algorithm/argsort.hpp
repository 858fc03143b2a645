#pragma once

#include <type_traits>

#include <volley/detail/algorithm/selection.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `argsort(in, indices[, less])`: the positions of the elements, in the order that `stable_sort` would give them. An
/// index type too narrow for the input is `errc::out_of_range`. Gives the end of the indices.
/// Waits: no. Scratch: a copy of the input with its positions, and what `sort_by_key` needs for them.
inline constexpr auto argsort =
    detail::algorithm<"in, to, [binary]">("argsort", [](auto& call, auto& in, auto& indices, auto&... before) {
      return indices.at(detail::sort_positions(call, in, detail::as_indices(indices), in.order(before...)));
    });

}  // namespace volley
