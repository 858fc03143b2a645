#pragma once

#include <utility>

#include <volley/detail/algorithm/on_first.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `merge_by_key(keys, keys2, values, values2, keys_out, values_out[, less])`: `merge`, and the values move with their
/// keys. Stable. Gives the ends of both outputs.
/// Waits: no. Scratch: one position for each tile.
inline constexpr auto merge_by_key = detail::algorithm<"in, in, from, from, to, to, [binary]">(
    "merge_by_key", [](auto& call, auto& keys, auto& keys2, auto& values, auto& values2, auto& keys_out,
                       auto& values_out, auto&... before) {
      const auto first = detail::zip_inputs(call, keys, values);
      const auto second = detail::zip_inputs(call, keys2, values2);
      const auto size = detail::merge(call, first, second, detail::paired(keys_out, values_out),
                                      detail::on_first(keys.order(before...)));
      return std::pair(keys_out.at(size), values_out.at(size));
    });

}  // namespace volley
