#pragma once

#include <utility>

#include <volley/detail/typed/mixing.hpp>

namespace volley {

/// `merge_by_key(keys, keys2, values, values2, keys_out, values_out[, less])`: `merge`, and the values move with their
/// keys. Stable. Gives the ends of both outputs.
/// Waits: no. Scratch: one position for each tile.
inline constexpr auto merge_by_key = detail::algorithm<"in, in, from, from, to, to, [binary]">(
    "merge_by_key", [](auto& call, auto& keys, auto& keys2, auto& values, auto& values2, auto& keys_out,
                       auto& values_out, auto&... before) {
      const auto size = detail::merge_by_key(call, detail::ordered_inputs(keys, keys2, before...), values, values2,
                                             keys_out, values_out);
      return std::pair(keys_out.at(size), values_out.at(size));
    });

}  // namespace volley
