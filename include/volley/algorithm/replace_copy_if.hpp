#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `replace_copy_if(in, out, pred, fresh)`: copies, with `fresh` for the elements for which `pred` holds. Gives the end
/// of the output.
/// Waits: no. Scratch: none, unless they overlap.
inline constexpr auto replace_copy_if = detail::algorithm<"in, to, unary, value">(
    "replace_copy_if", [](auto& call, auto& in, auto& out, auto& pred, auto& fresh) {
      return out.at(detail::replace(call, in, out, in.predicate(pred), detail::value_term(fresh)));
    });

}  // namespace volley
