#pragma once

#include <functional>

#include <volley/algorithm/inclusive_scan_by_key.hpp>

namespace volley {

/// `exclusive_scan_by_key(keys, values, out[, init[, same[, op]]])`: scans the values of each run of equal keys, each
/// from `init` and in its type. Gives the end of the output.
/// Waits: no. Scratch: one value for each tile; more if the output overlaps the keys.
inline constexpr detail::algorithm exclusive_scan_by_key(
    "exclusive_scan_by_key",
    detail::form<detail::role::in, detail::role::from, detail::role::to>(
        []<class Keys, class Values, class Init = detail::value_t<Values>, class Same = std::equal_to<>,
           class Op = std::plus<>>(detail::call& self, const Keys& keys, const Values& values, const auto& out,
                                   const Init& init = {}, const Same& same = {}, const Op& op = {}) {
          detail::scan_job job = detail::scan_of(values, out, op, init);
          job.exclusive = true;
          return out.at(detail::scan_runs(self, job, keys, detail::key_equivalence<Keys>(same)));
        }));

}  // namespace volley
