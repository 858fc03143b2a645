#pragma once

#include <functional>

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `search(in, pattern[, same])`: the start of the first match, or the end. Stops early. Takes linear time, unless
/// `same` is your own or the element types differ.
/// Waits: no. Scratch: one position for each element of the pattern.
inline constexpr detail::algorithm search(
    "search", detail::form<detail::role::in, detail::role::in>([]<class Same = std::equal_to<>>(detail::call& self,
                                                                                                const auto& in,
                                                                                                const auto& pattern,
                                                                                                const Same& same = {}) {
      return in.at(detail::search(self, detail::search_of(in, pattern, same)));
    }));

}  // namespace volley
