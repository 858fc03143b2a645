#pragma once

#include <utility>

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `equal_range(in, value[, less])`: `lower_bound` and `upper_bound`.
/// Waits: no. Scratch: none.
inline constexpr detail::algorithm equal_range(
    "equal_range",
    detail::form<detail::role::in>([]<class In, class Value, class Less = decltype(less)>(
                                       detail::call& self, const In& in, const Value& value, const Less& before = {}) {
      using wanted = detail::value_of_t<Value>;
      const auto bound = [&](const detail::binary& passed) {
        return in.at(detail::bisect(self, in, detail::value_term(value), passed));
      };
      return std::pair{bound(detail::before_lower_bound<In, wanted>(before)),
                       bound(detail::before_upper_bound<In, wanted>(before))};
    }));

}  // namespace volley
