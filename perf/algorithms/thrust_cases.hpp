// Every algorithm that Thrust has. Those that only CUB has are in extras.hpp.
#pragma once

#include "common_cases.hpp"

namespace perf {
namespace {

/// Anywhere among `ascending`.
keys& random_values(trial& t) {
  return input(t, [](key i, key n) { return random_key{}(i) % (4 * n); });
}

#define BY_KEY(name, ...) \
  CASE(#name, fresh, runs, scrambled, RUN(name, d.first, d.last, d.first2, d.out __VA_OPT__(, ) __VA_ARGS__))
#define BISECT(name, order, values) \
  CASE(#name "." #order, fresh, ascending, values, RUN(name, d.first, d.last, d.first2, d.last2, d.out))

std::vector<benchmark_case> all_cases(bool on_gpu) {
  const std::vector<benchmark_case> own{
      CASE("argsort", fresh, scrambled, scrambled, sorted_positions(d.first, d.last, d.out, d.out2)),
      BY_KEY(exclusive_scan_by_key, key{7}),
      BY_KEY(inclusive_scan_by_key),
      SEARCH(is_sorted_until, ascending),
      BISECT(lower_bound, random, random_values),
      BISECT(lower_bound, sorted, also_ascending),
      CASE("merge_by_key", fresh, ascending, also_ascending,
           RUN(merge_by_key, d.first, d.middle, d.first2, d.first2 + d.n / 2, d.middle, d.first2 + d.n / 2, d.out,
               d.out2)
               .second),
      PRODUCE(remove_copy, coin_flips, key{0}),
      PRODUCE(remove_copy_if, scrambled, odd()),
      PRODUCE(replace_copy_if, scrambled, odd(), key{9}),
      UPDATE(replace_if, scrambled, odd(), key{9}),
      // The libraries shuffle differently, so all that can agree is the sum of the elements.
      CASE("shuffle", in_place, scrambled, scrambled, RUN(shuffle, d.out, d.out_last, engine()),
           sum(d.out, d.out_last)),
      CASE("sort.by_function", in_place, scrambled, scrambled, RUN(sort, d.out, d.out_last, by_mask()), d.out_last),
      CASE("sort.zip_by_member", in_place, scrambled, ascending, sort_by_member(d.out, d.out_last, d.out2),
           d.out2 + d.n),
      CASE("sort.zip", in_place, runs, scrambled, sort_pairs(d.out, d.out_last, d.out2), d.out2 + d.n),
      CASE("tabulate", fresh, scrambled, scrambled, scaled_indices(d.out, d.out_last), d.out_last),
      CASE("to_host", none, scrambled, scrambled, last_on_host(d.first, d.last)),
      CASE("transform_exclusive_scan", fresh, scrambled, scrambled, scaled_sums_before(d.first, d.last, d.out)),
      CASE("transform_inclusive_scan", fresh, scrambled, scrambled, scaled_sums(d.first, d.last, d.out)),
      CASE("unique_by_key", in_place, runs, scrambled, RUN(unique_by_key, d.out, d.out_last, d.out2).second - d.out2),
      BISECT(upper_bound, random, random_values),
      BISECT(upper_bound, sorted, also_ascending),
  };
  return common_cases_and(on_gpu, own);
}

}  // namespace
}  // namespace perf
