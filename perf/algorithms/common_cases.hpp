// The algorithms that both Boost.Compute and Thrust have.
#pragma once

#include <utility>
#include <vector>

#include "operands.hpp"

namespace perf {
namespace {

/// For the cases that take Boost.Compute a second or more at 2^24.
benchmark_case smaller(benchmark_case what, bool needed = true) {
  if (needed) what.log2_sizes = {22};
  return what;
}

// Searches find their match at the far end, or none, so that they time a whole pass. Bisections find theirs near the
// start, since Boost.Compute 1.81 gives wrong positions further on.
std::vector<benchmark_case> common_cases_and(bool on_gpu, const std::vector<benchmark_case>& more) {
  const auto smaller_on_cpu = [&](benchmark_case what) { return smaller(std::move(what), !on_gpu); };
  std::vector<benchmark_case> all{
      PRODUCE(adjacent_difference, scrambled),
      SEARCH(adjacent_find, scrambled),
      QUERY(all_of, ascending, _1 < ~0U),
      QUERY(any_of, scrambled, _1 == d.late),
      QUERY(binary_search, runs, key{3}),
      PRODUCE(copy, scrambled),
      PRODUCE(copy_if, scrambled, odd()),
      CASE("copy_n", fresh, scrambled, scrambled, RUN(copy_n, d.first, d.n, d.out)),
      QUERY(count, coin_flips, key{1}),
      QUERY(count_if, scrambled, odd()),
      CASE("equal", none, scrambled, scrambled_but_last, RUN(equal, d.first, d.last - 1, d.first2)),
      CASE("equal_range", none, runs, runs, RUN(equal_range, d.first, d.last, key{3}).second - d.first),
      PRODUCE(exclusive_scan, scrambled),
      CASE("fill", fresh, scrambled, scrambled, RUN(fill, d.out, d.out_last, d.late), d.out_last),
      CASE("fill_n", fresh, scrambled, scrambled, RUN(fill_n, d.out, d.n, d.late), d.out_last),
      SEARCH(find, scrambled, d.late),
      SEARCH(find_if, scrambled, _1 == d.late),
      SEARCH(find_if_not, scrambled, _1 != d.late),
      CASE("for_each", fresh, runs, runs, RUN(for_each, d.first, d.last, marking(workspace(d.n))), d.out_last),
      CASE("for_each_n", fresh, runs, runs, RUN(for_each_n, d.first, d.n, marking(workspace(d.n))), d.out_last),
      CASE("gather", fresh, permutation, scrambled, RUN(gather, d.first, d.last, d.first2, d.out), d.out_last),
      CASE("generate", fresh, scrambled, scrambled, RUN(generate, d.out, d.out_last, seven()), d.out_last),
      CASE("generate_n", fresh, scrambled, scrambled, RUN(generate_n, d.out, d.n, seven()), d.out_last),
      PRODUCE(inclusive_scan, scrambled),
      CASE("inner_product", none, scrambled, ascending, RUN(inner_product, d.first, d.last, d.first2, key{0})),
      CASE("iota", fresh, scrambled, scrambled, RUN(iota, d.out, d.out_last, key{5}), d.out_last),
      QUERY(is_partitioned, odd_then_even, odd()),
      QUERY(is_sorted, ascending),
      SEARCH(lower_bound, runs, key{3}),
      SEARCH(max_element, scrambled),
      COMBINE(merge),
      SEARCH(min_element, scrambled),
      CASE("minmax_element", none, scrambled, scrambled, RUN(minmax_element, d.first, d.last).second - d.first),
      CASE("mismatch", none, scrambled, scrambled_but_last, RUN(mismatch, d.first, d.last, d.first2).first - d.first),
      QUERY(none_of, scrambled, _1 == d.late),
      CASE("partition", in_place, scrambled, scrambled, RUN(partition, d.out, d.out_last, odd()) - d.out),
      CASE("partition_copy", fresh, scrambled, scrambled,
           RUN(partition_copy, d.first, d.last, d.out, d.out2, odd()).second),
      SEARCH(partition_point, runs, _1 < 3U),
      CASE("reduce", none, scrambled, scrambled, sum(d.first, d.last)),
      CASE("reduce_by_key", fresh, runs, scrambled,
           RUN(reduce_by_key, d.first, d.last, d.first2, d.out, d.out2).second),
      SHRINK(remove, coin_flips, key{0}),
      SHRINK(remove_if, scrambled, odd()),
      UPDATE(replace, coin_flips, key{1}, key{9}),
      PRODUCE(replace_copy, coin_flips, key{1}, key{9}),
      UPDATE(reverse, scrambled),
      PRODUCE(reverse_copy, scrambled),
      CASE("scatter", fresh, scrambled, permutation, RUN(scatter, d.first, d.last, d.first2, d.out), d.out_last),
      CASE("scatter_if", fresh, scrambled, permutation,
           RUN(scatter_if, d.first, d.last, d.first2, d.first, d.out, odd()), d.out_last),
      COMBINE(set_difference),
      COMBINE(set_intersection),
      COMBINE(set_symmetric_difference),
      COMBINE(set_union),
      smaller_on_cpu(UPDATE(sort, scrambled)),
      smaller_on_cpu(SORT_BY_KEY(sort_by_key)),
      UPDATE(stable_partition, scrambled, odd()),
      smaller_on_cpu(UPDATE(stable_sort, scrambled)),
      smaller_on_cpu(SORT_BY_KEY(stable_sort_by_key)),
      CASE("swap_ranges", in_place, scrambled, ascending, RUN(swap_ranges, d.out, d.out_last, d.out2)),
      PRODUCE(transform, scrambled, scaled()),
      CASE("transform_reduce", none, scrambled, scrambled, scaled_sum(d.first, d.last)),
      SHRINK(unique, runs),
      PRODUCE(unique_copy, runs),
      SEARCH(upper_bound, runs, key{3}),
  };
  all.insert(all.end(), more.begin(), more.end());
  return all;
}

}  // namespace
}  // namespace perf
