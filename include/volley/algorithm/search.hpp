#pragma once

#include <functional>

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `search(in, pattern[, same])`: the start of the first match, or the end. Stops early. Takes linear time, unless
/// `same` is your own or the element types differ.
/// Waits: no. Scratch: one position for each element of the pattern.
inline constexpr auto search =
    detail::algorithm<"in, in, [binary]">("search", [](auto& call, auto& in, auto& pattern, auto&... same) {
      return in.at(detail::search(call, detail::search_of(in, pattern, same...)));
    });

}  // namespace volley
