#pragma once

#include <functional>

#include <volley/detail/typed/compose.hpp>

namespace volley {
namespace detail {

template <class In, class In2, class Init, class Op = std::plus<>, class... F>
auto fold_combined(call& self, const In& in, const In2& in2, const Init& init, const Op& op = {},
                   const F&... function) {
  return fold(self, combined(self, in, in2, function...), init, op);
}

}  // namespace detail

/// `transform_reduce(in, init, op, f)` and `transform_reduce(in, in2, init[, op, f])`: `reduce` of what `f` gives.
/// Waits: no. Scratch: one value for each work-group.
inline constexpr auto transform_reduce =
    detail::algorithm<"in, from, value, [binary, binary]">("transform_reduce", [](auto& call, auto& in, auto& in2,
                                                                                  auto& init, auto&... functions) {
      return detail::fold_combined(call, in, in2, init, functions...);
    }).also<"pass, value, binary, unary">([](auto& call, auto& in, auto& init, auto& op, auto& function) {
      return detail::fold(call, in.applied(function), init, op);
    });

}  // namespace volley
