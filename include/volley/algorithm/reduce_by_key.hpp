#pragma once

#include <functional>
#include <utility>

#include <volley/detail/typed/comparing.hpp>

namespace volley {
namespace detail {

template <class Keys, class Values, class Op = std::plus<>, class... Same>
count fold_runs(call& self, const Keys& keys, const Values& values, const sequence& keys_out,
                const sequence& values_out, const Op& op = {}, const Same&... same) {
  using value = sum_t<value_t<Values>>;
  const lazy_slice<const value> summed{converted(values, type_of<value>())};
  constexpr bool gives_bool = std::is_same_v<traced_result_t<Op, value, value>, bool>;
  static_assert(!gives_bool || ((std::is_same_v<value, bool> || !is_equality<value_t<Keys>, Op>) &&
                                (std::is_same_v<traced_result_t<Same, value_t<Keys>, value_t<Keys>>, bool> && ...)),
                "the operator comes before the keys' equality, unlike in Thrust: pass `op, std::equal_to<>{}`");
  if (gives_bool && !std::is_same_v<value, bool> && is_comparison(summed.operation(op), summed.element()))
    self.fail(
        {errc::invalid_argument, "the operator is a comparison: it comes before the keys' equality, unlike in Thrust"});
  return reduce_runs(self, keys, summed, keys_out, values_out, keys.equivalence(same...), summed.operation(op));
}

}  // namespace detail

/// `reduce_by_key(keys, values, keys_out, values_out[, op[, same]])`: for each run of equal keys, its first key and the
/// fold of its values. Gives the ends of both outputs.
/// Waits: no. Scratch: one value for each tile.
inline constexpr auto reduce_by_key = detail::algorithm<"in, from, to, to, [binary, binary]">(
    "reduce_by_key", [](auto& call, auto& keys, auto& values, auto& keys_out, auto& values_out, auto&... functions) {
      const auto runs = detail::fold_runs(call, keys, values, keys_out, values_out, functions...);
      return std::pair(keys_out.at(runs), values_out.at(runs));
    });

}  // namespace volley
