#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `binary_search(in, value[, less])`: whether a sorted range holds an element that ties with `value`.
/// Waits: no. Scratch: none.
inline constexpr auto binary_search =
    detail::algorithm<"in, value, [binary]">("binary_search", [](auto& call, auto& in, auto& value, auto&... before) {
      using wanted = detail::value_of_t<decltype(value)>;
      return detail::typed<bool>(
          detail::binary_search(call, in, detail::value_term(value), detail::below_lower_bound<wanted>(in, before...),
                                detail::order_between<wanted, detail::value_t<decltype(in)>>(before...)));
    });

}  // namespace volley
