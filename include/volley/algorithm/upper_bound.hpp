#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `upper_bound(in, value[, less])`: the first element of a sorted range that is greater than `value`.
/// `upper_bound(in, values, out[, less])` writes its index for each value, and gives the end of the output.
/// Waits: no. Scratch: none.
inline constexpr detail::algorithm upper_bound(
    "upper_bound",
    detail::form<detail::role::in, detail::role::in, detail::role::to>(
        []<class In, class Values, class Less = decltype(less)>(detail::call& self, const In& in, const Values& values,
                                                                const auto& out, const Less& before = {}) {
          const detail::binary passed = detail::before_upper_bound<In, detail::value_t<Values>>(before);
          return out.at(detail::bisect(self, in, values, out, passed));
        }),
    detail::form<detail::role::in>([]<class In, class Value, class Less = decltype(less)>(
                                       detail::call& self, const In& in, const Value& value, const Less& before = {}) {
      const detail::binary passed = detail::before_upper_bound<In, detail::value_of_t<Value>>(before);
      return in.at(detail::bisect(self, in, detail::value_term(value), passed));
    }));

}  // namespace volley
