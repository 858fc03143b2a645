#pragma once

#include <functional>
#include <type_traits>

#include <volley/detail/typed/compose.hpp>

namespace volley {

namespace detail {

/// The equivalence of a scan by key, which is easily confused with the operator that follows it.
template <class Keys, class Same>
binary key_equivalence(const Same& same) {
  static_assert(std::is_same_v<traced_result_t<Same, value_t<Keys>, value_t<Keys>>, bool>,
                "the first function compares keys and gives a bool: pass `std::equal_to<>{}` before the operator");
  return relation<Keys>(same);
}

}  // namespace detail

/// `inclusive_scan_by_key(keys, values, out[, same[, op]])`: scans the values of each run of equal keys. Gives the end
/// of the output.
/// Waits: no. Scratch: one value for each tile; more if the output overlaps the keys.
inline constexpr detail::algorithm inclusive_scan_by_key(
    "inclusive_scan_by_key",
    detail::form<detail::role::in, detail::role::from, detail::role::to>(
        []<class Keys, class Same = std::equal_to<>, class Op = std::plus<>>(detail::call& self, const Keys& keys,
                                                                             const auto& values, const auto& out,
                                                                             const Same& same = {}, const Op& op = {}) {
          return out.at(
              detail::scan_runs(self, detail::scan_of(values, out, op), keys, detail::key_equivalence<Keys>(same)));
        }));

}  // namespace volley
