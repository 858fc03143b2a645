#pragma once

#include <volley/detail/primitive/reduce_indexed.hpp>
#include <volley/detail/typed/compose.hpp>

namespace volley {

namespace detail {

inline constexpr auto fold_by_index = []<class Values, class Indices, class Out, class Op = std::plus<>>(
                                          call& self, const Values& values, const Indices& indices, const Out& out,
                                          const Op& op = {}) {
  static_assert(std::is_integral_v<value_t<Indices>>, "the indices must be integers, and follow the values");
  using accumulator = sum_t<value_t<Out>>;
  reduce_indexed(self, values, indices, out, type_of<accumulator>(), trace_binary<accumulator, accumulator>(op));
};

}  // namespace detail

/// `reduce_by_index(values, indices, out[, op])`: folds each value into `out[index]`, starting from what is there and
/// in its type. `op` is associative and commutative, by default `+`. Floating-point sums may differ from run to run. To
/// leave rows out, make both inputs from one filtered range.
/// Waits: no. Scratch: a copy of a short output for each work-group; at most a quarter of the inputs' size otherwise.
inline constexpr auto reduce_by_index =
    detail::algorithm<"pass, pass, to, [binary]">("reduce_by_index", detail::fold_by_index)
        .also<"pass, from, to, [binary]">(detail::fold_by_index);

}  // namespace volley
