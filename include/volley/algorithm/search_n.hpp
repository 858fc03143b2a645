#pragma once

#include <functional>

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `search_n(in, n, value[, same])`: the start of the first `n` such elements in a row, or the end. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr detail::algorithm search_n(
    "search_n",
    detail::form<detail::role::in>([]<class In, class Same = std::equal_to<>>(detail::call& self, const In& in,
                                                                              const auto& size, const auto& value,
                                                                              const Same& same = {}) {
      const detail::sequence flags = detail::flags_of(in, detail::equal_to_value<In>(value, same));
      return in.at(detail::search_run(self, flags, detail::count_of(size)));
    }));

}  // namespace volley
