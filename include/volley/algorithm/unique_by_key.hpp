#pragma once

#include <functional>
#include <utility>

#include <volley/detail/algorithm/on_first.hpp>
#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `unique_by_key(keys, values[, same])`: keeps the first key of each run, and its value. Gives the new ends of both.
/// Waits: no. Scratch: as `remove_if`, for both.
inline constexpr auto unique_by_key =
    detail::algorithm<"inout, to, [binary]">("unique_by_key", [](auto& call, auto& keys, auto& values, auto&... same) {
      const auto both = detail::zip_inputs(call, keys, values);
      const auto kept = detail::unique(call, both, both, detail::on_first(keys.equivalence(same...)));
      return std::pair(keys.at(kept), values.at(kept));
    });

}  // namespace volley
