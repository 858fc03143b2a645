#pragma once

#include <utility>

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `equal_range(in, value[, less])`: `lower_bound` and `upper_bound`.
/// Waits: no. Scratch: none.
inline constexpr auto equal_range =
    detail::algorithm<"in, value, [binary]">("equal_range", [](auto& call, auto& in, auto& value, auto&... before) {
      using wanted = detail::value_of_t<decltype(value)>;
      const auto bound = [&](const auto& passed) {
        return in.at(detail::bisect(call, in, detail::value_term(value), passed));
      };
      return std::pair{bound(detail::below_lower_bound<wanted>(in, before...)),
                       bound(detail::below_upper_bound<wanted>(in, before...))};
    });

}  // namespace volley
