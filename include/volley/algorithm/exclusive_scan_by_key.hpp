#pragma once

#include <functional>

#include <volley/algorithm/inclusive_scan_by_key.hpp>

namespace volley {
namespace detail {

template <class Keys, class Values, class Init = sum_t<value_t<Values>>, class Same = std::equal_to<>,
          class Op = std::plus<>>
count scan_runs_from(call& self, const Keys& keys, const Values& values, const sequence& out, const Init& init = {},
                     const Same& same = {}, const Op& op = {}) {
  return scan_runs(self, exclusive(values, out, init, op), keys, key_equivalence(keys, same));
}

}  // namespace detail

/// `exclusive_scan_by_key(keys, values, out[, init[, same[, op]]])`: scans the values of each run of equal keys, each
/// from `init` and in its type. Gives the end of the output.
/// Waits: no. Scratch: one value for each tile; more if the output overlaps the keys.
inline constexpr auto exclusive_scan_by_key = detail::algorithm<"in, from, to, [value, binary, binary]">(
    "exclusive_scan_by_key", [](auto& call, auto& keys, auto& values, auto& out, auto&... rest) {
      return out.at(detail::scan_runs_from(call, keys, values, out, rest...));
    });

}  // namespace volley
