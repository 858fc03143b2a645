#pragma once

#include <functional>

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `find_end(in, pattern[, same])`: the start of the last match, or the end. Stops early. Takes linear time, unless
/// `same` is your own or the element types differ.
/// Waits: no. Scratch: one position for each element of the pattern.
inline constexpr auto find_end =
    detail::algorithm<"in, in, [binary]">("find_end", [](auto& call, auto& in, auto& pattern, auto&... same) {
      return in.at(detail::search_last(call, detail::search_of(in, pattern, same...)));
    });

}  // namespace volley
