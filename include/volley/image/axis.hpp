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
using line_accumulator_t = meeting_t<value_t<Out>, value_t<In>>;

}  // namespace detail

/// `reduce_axis(in, axis, out[, init[, op]])`: `out` has the shape of `in` without that axis. `op` is associative.
/// Sums in the type of `init`, or else in the common type of `in` and `out`.
/// Waits: no. Scratch: a few values for each line.
inline constexpr detail::algorithm reduce_axis(
    "reduce_axis",
    detail::form<detail::role::in, detail::role::value, detail::role::to>(
        []<class In, class Out, class Init = detail::line_accumulator_t<In, Out>, class Op = std::plus<>>(
            detail::call& self, const In& in, std::integral auto axis, const Out& out, const Init& init = {},
            const Op& op = {}) {
          using accumulator = detail::value_of_t<Init>;
          detail::reduce_axis(self, in, static_cast<std::size_t>(axis), out, detail::value_term(init),
                              detail::trace_binary<accumulator, accumulator>(op));
        }));

/// `inclusive_scan_axis(in, axis, out[, op])`, in the common type of `in` and `out`. `op` is associative.
/// Waits: no. Scratch: as `inclusive_scan`.
inline constexpr detail::algorithm inclusive_scan_axis(
    "inclusive_scan_axis",
    detail::form<detail::role::in, detail::role::value, detail::role::to>(
        []<class In, class Out, class Op = std::plus<>>(detail::call& self, const In& in, std::integral auto axis,
                                                        const Out& out, const Op& op = {}) {
          using accumulator = detail::line_accumulator_t<In, Out>;
          detail::scan_axis(self, in, static_cast<std::size_t>(axis), out, detail::type_of<accumulator>(),
                            detail::trace_binary<accumulator, accumulator>(op));
        }));

/// `sort_axis(view, axis[, less])`: stable and in place.
/// Waits: no. Scratch: two copies of the view, with a number beside each element.
inline constexpr detail::algorithm sort_axis(
    "sort_axis",
    detail::form<detail::role::inout>([]<class Data, class Less = decltype(less)>(detail::call& self, const Data& data,
                                                                                  std::integral auto axis,
                                                                                  const Less& before = {}) {
      detail::sort_axis(self, data, static_cast<std::size_t>(axis), detail::relation<Data>(before));
    }));

}  // namespace volley
