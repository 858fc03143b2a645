#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `lower_bound(in, value[, less])`: the first element of a sorted range that is not less than `value`.
/// `lower_bound(in, values, out[, less])` writes its index for each value, and gives the end of the output.
/// Waits: no. Scratch: for many values on a GPU, one element of each 64 bytes of the range.
inline constexpr auto lower_bound =
    detail::algorithm<"in, in, to, [binary]">("lower_bound", [](auto& call, auto& in, auto& values, auto& out,
                                                                auto&... before) {
      const auto passed = detail::below_lower_bound<detail::value_t<decltype(values)>>(in, before...);
      return out.at(detail::bisect(call, in, values, out, passed));
    }).also<"in, value, [binary]">([](auto& call, auto& in, auto& value, auto&... before) {
      const auto passed = detail::below_lower_bound<detail::value_of_t<decltype(value)>>(in, before...);
      return in.at(detail::bisect(call, in, detail::value_term(value), passed));
    });

}  // namespace volley
