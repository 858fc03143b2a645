#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `replace_copy_if(in, out, pred, fresh)`: copies, with `fresh` for the elements for which `pred` holds. Gives the end
/// of the output.
/// Waits: no. Scratch: none, unless they overlap.
inline constexpr detail::algorithm replace_copy_if(
    "replace_copy_if",
    detail::form<detail::role::in, detail::role::to>([]<class In>(detail::call& self, const In& in, const auto& out,
                                                                  const auto& pred, const auto& fresh) {
      return out.at(detail::replace(self, in, out, detail::predicate<In>(pred), detail::value_term(fresh)));
    }));

}  // namespace volley
