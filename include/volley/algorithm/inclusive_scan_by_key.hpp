#pragma once

#include <functional>
#include <type_traits>

#include <volley/detail/typed/compose.hpp>

namespace volley {

namespace detail {

/// The equivalence of a scan by key, which is easily confused with the operator that follows it.
template <class Keys, class Same>
binary key_equivalence(const Keys& keys, const Same& same) {
  static_assert(std::is_same_v<traced_result_t<Same, value_t<Keys>, value_t<Keys>>, bool>,
                "the first function compares keys and gives a bool: pass `std::equal_to<>{}` before the operator");
  return keys.equivalence(same);
}

template <class Keys, class Values, class Same = std::equal_to<>, class Op = std::plus<>>
count scan_runs_by(call& self, const Keys& keys, const Values& values, const sequence& out, const Same& same = {},
                   const Op& op = {}) {
  return scan_runs(self, inclusive(values, out, op), keys, key_equivalence(keys, same));
}

}  // namespace detail

/// `inclusive_scan_by_key(keys, values, out[, same[, op]])`: scans the values of each run of equal keys. Gives the end
/// of the output.
/// Waits: no. Scratch: one value for each tile; more if the output overlaps the keys.
inline constexpr auto inclusive_scan_by_key = detail::algorithm<"in, from, to, [binary, binary]">(
    "inclusive_scan_by_key", [](auto& call, auto& keys, auto& values, auto& out, auto&... functions) {
      return out.at(detail::scan_runs_by(call, keys, values, out, functions...));
    });

}  // namespace volley
