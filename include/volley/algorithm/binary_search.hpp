#pragma once

#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `binary_search(in, value[, less])`: whether a sorted range holds an element that ties with `value`.
/// Waits: no. Scratch: none.
inline constexpr detail::algorithm binary_search(
    "binary_search",
    detail::form<detail::role::in>([]<class In, class Value, class Less = decltype(less)>(
                                       detail::call& self, const In& in, const Value& value, const Less& before = {}) {
      using held = detail::value_t<In>;
      using wanted = detail::value_of_t<Value>;
      return detail::typed<bool>(detail::binary_search(self, in, detail::value_term(value),
                                                       detail::trace_mixed<held, wanted>(before),
                                                       detail::trace_mixed<wanted, held>(before)));
    }));

}  // namespace volley
