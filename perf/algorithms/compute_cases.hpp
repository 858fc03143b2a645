// Every algorithm that Boost.Compute has.
#pragma once

#include "common_cases.hpp"

namespace perf {
namespace {

keys& scrambled_backwards(trial& t) {
  return input(t, [](key i, key n) { return random_key{}(n - 1 - i); });
}

/// A search of 2^26 elements, to be set against a full pass if `full_pass` names one.
benchmark_case large(benchmark_case what, const char* full_pass = "") {
  what.log2_sizes = {26};
  what.share_of = full_pass;
  return what;
}

/// The element that ends the first 1% of `scrambled`.
key early(const operands& d) { return random_key{}(static_cast<key>(d.n / 100 - 1)); }

keys& two_sorted_halves(trial& t) {
  return input(t, [](key i, key n) { return 4 * (i % (n / 2)) + random_key{}(i) % 4; });
}

std::vector<benchmark_case> all_cases(bool on_gpu) {
  const auto smaller_on_cpu = [&](benchmark_case what) { return smaller(std::move(what), !on_gpu); };
  const std::vector<benchmark_case> own{
      QUERY(accumulate, scrambled, key{0}),
      SEARCH(find_end, scrambled, d.first + 1, d.first + 9),
      QUERY(includes, ascending, d.middle, d.last),
      CASE("inplace_merge", in_place, two_sorted_halves, two_sorted_halves,
           RUN(inplace_merge, d.out, d.out_middle, d.out_last), d.out_last),
      smaller_on_cpu(CASE("is_permutation", none, scrambled, scrambled_backwards,
                          RUN(is_permutation, d.first, d.last, d.first2, d.last2))),
      CASE("lexicographical_compare", none, scrambled, scrambled_but_last,
           RUN(lexicographical_compare, d.first, d.last, d.first2, d.last2)),
      UPDATE(next_permutation, scrambled),
      // Boost.Compute builds new kernels for each pivot, so it gets the input on which its first pivot is right.
      smaller_on_cpu(CASE("nth_element", in_place, ascending, ascending,
                          RUN(nth_element, d.out, d.out_middle, d.out_last), digest(d.out_middle, d.out_middle + 1))),
      PRODUCE(partial_sum, scrambled),
      UPDATE(prev_permutation, scrambled),
      // The libraries shuffle differently, so all that can agree is the sum of the elements.
      smaller(CASE("random_shuffle", in_place, scrambled, scrambled, RUN(random_shuffle, d.out, d.out_last),
                   sum(d.out, d.out_last))),
      CASE("rotate", in_place, scrambled, scrambled, RUN(rotate, d.out, d.out + d.n / 3, d.out_last), d.out_last),
      CASE("rotate_copy", fresh, scrambled, scrambled, RUN(rotate_copy, d.first, d.first + d.n / 3, d.last, d.out),
           d.out_last),
      SEARCH(search, scrambled, d.last - 9, d.last - 1),
      SEARCH(search_n, runs, std::size_t{8}, d.late),
      PRODUCE(transform_if, scrambled, scaled(), odd()),
      large(CASE("find_full", none, scrambled, scrambled, RUN(find, d.first, d.last, d.late) - d.first)),
      large(CASE("find_early", none, scrambled, scrambled, RUN(find, d.first, d.last, early(d)) - d.first),
            "find_full"),
      large(CASE("any_of_full", none, scrambled, scrambled, RUN(any_of, d.first, d.last, _1 == d.late))),
      large(CASE("any_of_early", none, scrambled, scrambled, RUN(any_of, d.first, d.last, _1 == early(d))),
            "any_of_full"),
  };
  return common_cases_and(on_gpu, own);
}

}  // namespace
}  // namespace perf
