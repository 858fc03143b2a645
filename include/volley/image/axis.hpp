#pragma once

#include <cstddef>
#include <functional>

#include <volley/detail/primitive/images.hpp>
#include <volley/detail/typed/compose.hpp>

// Algorithms that treat each line along one axis by itself: each row, each column, and so on.
namespace volley {

namespace detail {

/// Wide enough for both, so that bytes summed into `int`s do not wrap.
template <class In, class Out>
using line_accumulator_t = sum_t<meeting_t<value_t<Out>, value_t<In>>>;

template <class In, class Out, class Init = line_accumulator_t<In, Out>, class Op = std::plus<>>
void fold_lines(call& self, const In& in, std::size_t axis, const Out& out, const Init& init = {}, const Op& op = {}) {
  reduce_axis(self, in, axis, out, value_term(init), trace_binary<value_of_t<Init>, value_of_t<Init>>(op));
}

template <class In, class Out, class Op = std::plus<>>
void scan_lines(call& self, const In& in, std::size_t axis, const Out& out, const Op& op = {}) {
  using accumulator = line_accumulator_t<In, Out>;
  scan_axis(self, in, axis, out, type_of<accumulator>(), trace_binary<accumulator, accumulator>(op));
}

}  // namespace detail

/// `reduce_axis(in, axis, out[, init[, op]])`: `out` has the shape of `in` without that axis. `op` is associative.
/// Sums in the type of `init`, or else in the common type of `in` and `out`.
/// Waits: no. Scratch: a few values for each line.
inline constexpr auto reduce_axis = detail::algorithm<"in, value, to, [value, binary]">(
    "reduce_axis", [](auto& call, auto& in, std::integral auto axis, auto& out, auto&... init_and_op) {
      detail::fold_lines(call, in, static_cast<std::size_t>(axis), out, init_and_op...);
    });

/// `inclusive_scan_axis(in, axis, out[, op])`, in the common type of `in` and `out`. `op` is associative.
/// Waits: no. Scratch: as `inclusive_scan`.
inline constexpr auto inclusive_scan_axis = detail::algorithm<"in, value, to, [binary]">(
    "inclusive_scan_axis", [](auto& call, auto& in, std::integral auto axis, auto& out, auto&... op) {
      detail::scan_lines(call, in, static_cast<std::size_t>(axis), out, op...);
    });

/// `sort_axis(view, axis[, less])`: stable and in place.
/// Waits: no. Scratch: two copies of the view, with a number beside each element.
inline constexpr auto sort_axis = detail::algorithm<"inout, value, [binary]">(
    "sort_axis", [](auto& call, auto& data, std::integral auto axis, auto&... before) {
      detail::sort_axis(call, data, static_cast<std::size_t>(axis), data.order(before...));
    });

}  // namespace volley
