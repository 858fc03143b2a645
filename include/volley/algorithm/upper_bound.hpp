#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `upper_bound(in, value[, less])`: the first element of a sorted range that is greater than `value`.
/// `upper_bound(in, values, out[, less])` writes its index for each value, and gives the end of the output.
/// Waits: no. Scratch: for many values on a GPU, one element of each 64 bytes of the range.
inline constexpr auto upper_bound =
    detail::algorithm<"in, in, to, [binary]">("upper_bound", [](auto& call, auto& in, auto& values, auto& out,
                                                                auto&... before) {
      const auto passed = detail::below_upper_bound<detail::value_t<decltype(values)>>(in, before...);
      return out.at(detail::bisect(call, in, values, out, passed));
    }).also<"in, value, [binary]">([](auto& call, auto& in, auto& value, auto&... before) {
      const auto passed = detail::below_upper_bound<detail::value_of_t<decltype(value)>>(in, before...);
      return in.at(detail::bisect(call, in, detail::value_term(value), passed));
    });

}  // namespace volley
