#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `lexicographical_compare(in, in2[, less])`: whether `in` comes before `in2` in a dictionary. Stops early.
/// Waits: no. Scratch: one position for each work-group.
inline constexpr auto lexicographical_compare = detail::algorithm<"in, in, [binary]">(
    "lexicographical_compare", [](auto& call, auto& in, auto& in2, auto&... before) {
      using left = detail::value_t<decltype(in)>;
      using right = detail::value_t<decltype(in2)>;
      return detail::typed<bool>(detail::lexicographical_compare(
          call, in, in2, detail::order_between<left, right>(before...), detail::order_between<right, left>(before...)));
    });

}  // namespace volley
