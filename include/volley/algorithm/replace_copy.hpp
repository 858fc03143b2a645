#pragma once

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/comparing.hpp>

namespace volley {

/// `replace_copy(in, out, value, fresh)`: copies, with `fresh` for the elements that equal `value`. Gives the end of
/// the output.
/// Waits: no. Scratch: none, unless they overlap.
inline constexpr auto replace_copy = detail::algorithm<"in, to, value, value">(
    "replace_copy", [](auto& call, auto& in, auto& out, auto& value, auto& fresh) {
      return out.at(detail::replace(call, in, out, in.equal_to(value), detail::value_term(fresh)));
    });

}  // namespace volley
