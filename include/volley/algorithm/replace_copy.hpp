#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `replace_copy(in, out, value, fresh)`: copies, with `fresh` for the elements that equal `value`. Gives the end of
/// the output.
/// Waits: no. Scratch: none, unless they overlap.
inline constexpr detail::algorithm replace_copy(
    "replace_copy",
    detail::form<detail::role::in, detail::role::to>([]<class In>(detail::call& self, const In& in, const auto& out,
                                                                  const auto& value, const auto& fresh) {
      return out.at(detail::replace(self, in, out, detail::equal_to_value<In>(value), detail::value_term(fresh)));
    }));

}  // namespace volley
