#pragma once

#include <volley/detail/algorithm/selection.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

/// `top_k(in, out, k[, before])`: the `k` elements that sorting by `before` would put first, in that order; all if
/// there are fewer. By default that is `vl::greater`: the largest first. Not stable. Gives the end of the output.
/// Waits: no. Scratch: a few times the square root of `k` times the size; two copies if `k` may be over a sixteenth.
inline constexpr auto top_k = detail::algorithm<"in, to, value, [binary]">("top_k", [](auto& call, auto& in, auto& out,
                                                                                       auto& k, auto&... before) {
  return out.at(detail::copy_least(call, in, out, detail::count_of(k), in.order(detail::nth<0>(before..., greater))));
});

}  // namespace volley
