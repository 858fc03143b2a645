#pragma once

#include <functional>

#include <volley/detail/algorithm/rearrange.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {
namespace detail {

template <class In, class Op = std::minus<>>
binary difference(const In& /*in*/, const Op& op = {}) {
  return trace_binary<traced_result_t<Op, value_t<In>, value_t<In>>, value_t<In>>(op);
}

}  // namespace detail

/// `adjacent_difference(in, out[, op])`: the first element, then `op(in[i], in[i - 1])`. Gives the end of the output.
/// Waits: no. Scratch: a copy of the input if the output overlaps it.
inline constexpr auto adjacent_difference =
    detail::algorithm<"in, to, [binary]">("adjacent_difference", [](auto& call, auto& in, auto& out, auto&... op) {
      return out.at(detail::adjacent_difference(call, in, out, detail::difference(in, op...)));
    });

}  // namespace volley
