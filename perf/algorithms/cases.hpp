// Every algorithm that Boost.Compute has, written once for both libraries. The file that includes this has defined,
// in `perf`: the namespace `lib`, `keys`, `queue()`, `begin_case`, `settle`, the functions, and the calls whose
// arguments differ.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <type_traits>
#include <utility>
#include <vector>

#include "../host.hpp"

/// Calls the algorithm, waits, and gives its result as a plain value.
#define RUN(name, ...) settle([&] { return lib::name(__VA_ARGS__, queue()); })

namespace perf {
namespace {

using key = std::uint32_t;
using position = keys::iterator;

/// Made once for each size. No case changes an input.
template <class Pattern>
keys& input(const trial& t, Pattern pattern) {
  static std::map<std::size_t, keys> made;
  if (!made.contains(t.size())) {
    const auto values = host_input(t.size(), [&](key i) { return pattern(i, static_cast<key>(t.size())); });
    made.try_emplace(t.size(), values.begin(), values.end(), queue());
  }
  return made.at(t.size());
}

keys& scrambled(trial& t) {
  return input(t, [](key i, key) { return random_key{}(i); });
}
keys& scrambled_but_last(trial& t) {
  return input(t, [](key i, key n) { return i + 1 < n ? random_key{}(i) : ~0U; });
}
keys& scrambled_backwards(trial& t) {
  return input(t, [](key i, key n) { return random_key{}(n - 1 - i); });
}
keys& ascending(trial& t) {
  return input(t, [](key i, key) { return 4 * i + random_key{}(i) % 4; });
}
keys& also_ascending(trial& t) {
  return input(t, [](key i, key) { return 4 * i + random_key{}(i) / 4 % 4; });
}
keys& runs(trial& t) {
  return input(t, [](key i, key) { return runs_of_16{}(i); });
}
keys& permutation(trial& t) {
  return input(t, [](key i, key n) { return i * 0x9E3779B1U % n; });
}
keys& coin_flips(trial& t) {
  return input(t, [](key i, key) { return random_key{}(i) % 2; });
}
keys& odd_then_even(trial& t) {
  return input(t, [](key i, key n) { return 2 * i + (i < n / 3 ? 1 : 0); });
}

/// Room for two outputs, side by side.
keys& workspace(std::size_t n) {
  return input(trial(2 * n, false), [](key, key) { return 0; });
}

/// What a case works on. Only `out` and `out2` change.
struct operands {
  position first, middle, last;
  position first2, last2;
  position out, out_middle, out_last;
  position out2;
  std::size_t n;
  key late;  ///< The input's last element.
};

using source = keys& (*)(trial&);

enum class output {
  none,
  fresh,     ///< `out` and `out2`, which start as zeros.
  in_place,  ///< They start each call as copies of the inputs.
};

std::uint64_t digest(const position& first, const position& last) {
  static std::vector<key> values;
  values.resize(static_cast<std::size_t>(last - first));
  RUN(copy, first, last, values.begin());
  return host_digest(values);
}

/// Times `call`. It gives a number to record, or the end of the output that matters.
template <output Kind, source In, source In2, auto Call>
void run_case(trial& t) {
  begin_case(t);
  const auto n = static_cast<std::ptrdiff_t>(t.size());
  const position first = In(t).begin();
  const position first2 = In2(t).begin();
  const position out = Kind == output::none ? first : workspace(t.size()).begin();
  operands d{first, first + n / 2, first + n, first2, first2 + n, out, out + n / 2, out + n, out + n, t.size(), 0};
  RUN(copy, d.last - 1, d.last, &d.late);
  if (Kind == output::fresh) RUN(fill, out, out + 2 * n, key{0});
  const auto restore = [&] {
    if (Kind != output::in_place) return;
    RUN(copy, d.first, d.last, d.out);
    if (In != In2) RUN(copy, d.first2, d.last2, d.out2);
  };
  decltype(Call(d)) result{};
  t.time([&] { result = Call(d); }, restore, std::chrono::milliseconds(50));
  if constexpr (std::is_same_v<decltype(result), position>) {
    t.record(digest(out, result));
  } else {
    t.record(static_cast<std::uint64_t>(result));
  }
}

/// The expressions use the operands `d`. The last is the result.
#define CASE(name, kind, in, in2, ...)                                                         \
  benchmark_case {                                                                             \
    name, run_case<output::kind, in, in2, [](const operands& d) { return __VA_ARGS__; }>, {24} \
  }
#define QUERY(name, in, ...) CASE(#name, none, in, in, RUN(name, d.first, d.last __VA_OPT__(, ) __VA_ARGS__))
#define SEARCH(name, in, ...) CASE(#name, none, in, in, RUN(name, d.first, d.last __VA_OPT__(, ) __VA_ARGS__) - d.first)
#define PRODUCE(name, in, ...) CASE(#name, fresh, in, in, RUN(name, d.first, d.last, d.out __VA_OPT__(, ) __VA_ARGS__))
#define COMBINE(name) \
  CASE(#name, fresh, ascending, also_ascending, RUN(name, d.first, d.middle, d.first2, d.first2 + d.n / 2, d.out))
#define SHRINK(name, in, ...) CASE(#name, in_place, in, in, RUN(name, d.out, d.out_last __VA_OPT__(, ) __VA_ARGS__))
#define UPDATE(name, in, ...) \
  CASE(#name, in_place, in, in, RUN(name, d.out, d.out_last __VA_OPT__(, ) __VA_ARGS__), d.out_last)
#define SORT_BY_KEY(name) \
  CASE(#name, in_place, scrambled, ascending, RUN(name, d.out, d.out_last, d.out2), d.out2 + d.n)

/// For the cases that take Boost.Compute a second or more at 2^24.
benchmark_case smaller(benchmark_case what, bool needed = true) {
  if (needed) what.log2_sizes = {22};
  return what;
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

// Searches find their match at the far end, or none, so that they time a whole pass. Bisections find theirs near the
// start, since Boost.Compute 1.81 gives wrong positions further on.
std::vector<benchmark_case> all_cases(bool on_gpu) {
  const auto smaller_on_cpu = [&](benchmark_case what) { return smaller(std::move(what), !on_gpu); };
  return {
      QUERY(accumulate, scrambled, key{0}),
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
      SEARCH(find_end, scrambled, d.first + 1, d.first + 9),
      SEARCH(find_if, scrambled, _1 == d.late),
      SEARCH(find_if_not, scrambled, _1 != d.late),
      CASE("for_each", fresh, runs, runs, RUN(for_each, d.first, d.last, marking(workspace(d.n))), d.out_last),
      CASE("for_each_n", fresh, runs, runs, RUN(for_each_n, d.first, d.n, marking(workspace(d.n))), d.out_last),
      CASE("gather", fresh, permutation, scrambled, RUN(gather, d.first, d.last, d.first2, d.out), d.out_last),
      CASE("generate", fresh, scrambled, scrambled, RUN(generate, d.out, d.out_last, seven()), d.out_last),
      CASE("generate_n", fresh, scrambled, scrambled, RUN(generate_n, d.out, d.n, seven()), d.out_last),
      QUERY(includes, ascending, d.middle, d.last),
      PRODUCE(inclusive_scan, scrambled),
      CASE("inner_product", none, scrambled, ascending, RUN(inner_product, d.first, d.last, d.first2, key{0})),
      CASE("inplace_merge", in_place, two_sorted_halves, two_sorted_halves,
           RUN(inplace_merge, d.out, d.out_middle, d.out_last), d.out_last),
      CASE("iota", fresh, scrambled, scrambled, RUN(iota, d.out, d.out_last, key{5}), d.out_last),
      QUERY(is_partitioned, odd_then_even, odd()),
      smaller_on_cpu(CASE("is_permutation", none, scrambled, scrambled_backwards,
                          RUN(is_permutation, d.first, d.last, d.first2, d.last2))),
      QUERY(is_sorted, ascending),
      CASE("lexicographical_compare", none, scrambled, scrambled_but_last,
           RUN(lexicographical_compare, d.first, d.last, d.first2, d.last2)),
      SEARCH(lower_bound, runs, key{3}),
      SEARCH(max_element, scrambled),
      COMBINE(merge),
      SEARCH(min_element, scrambled),
      CASE("minmax_element", none, scrambled, scrambled, RUN(minmax_element, d.first, d.last).second - d.first),
      CASE("mismatch", none, scrambled, scrambled_but_last, RUN(mismatch, d.first, d.last, d.first2).first - d.first),
      UPDATE(next_permutation, scrambled),
      QUERY(none_of, scrambled, _1 == d.late),
      // Boost.Compute builds new kernels for each pivot, so it gets the input on which its first pivot is right.
      smaller_on_cpu(CASE("nth_element", in_place, ascending, ascending,
                          RUN(nth_element, d.out, d.out_middle, d.out_last), digest(d.out_middle, d.out_middle + 1))),
      PRODUCE(partial_sum, scrambled),
      CASE("partition", in_place, scrambled, scrambled, RUN(partition, d.out, d.out_last, odd()) - d.out),
      CASE("partition_copy", fresh, scrambled, scrambled,
           RUN(partition_copy, d.first, d.last, d.out, d.out2, odd()).second),
      SEARCH(partition_point, runs, _1 < 3U),
      UPDATE(prev_permutation, scrambled),
      // The libraries shuffle differently, so all that can agree is the sum of the elements.
      smaller(CASE("random_shuffle", in_place, scrambled, scrambled, RUN(random_shuffle, d.out, d.out_last),
                   sum(d.out, d.out_last))),
      CASE("reduce", none, scrambled, scrambled, sum(d.first, d.last)),
      CASE("reduce_by_key", fresh, runs, scrambled,
           RUN(reduce_by_key, d.first, d.last, d.first2, d.out, d.out2).second),
      SHRINK(remove, coin_flips, key{0}),
      SHRINK(remove_if, scrambled, odd()),
      UPDATE(replace, coin_flips, key{1}, key{9}),
      PRODUCE(replace_copy, coin_flips, key{1}, key{9}),
      UPDATE(reverse, scrambled),
      PRODUCE(reverse_copy, scrambled),
      CASE("rotate", in_place, scrambled, scrambled, RUN(rotate, d.out, d.out + d.n / 3, d.out_last), d.out_last),
      CASE("rotate_copy", fresh, scrambled, scrambled, RUN(rotate_copy, d.first, d.first + d.n / 3, d.last, d.out),
           d.out_last),
      CASE("scatter", fresh, scrambled, permutation, RUN(scatter, d.first, d.last, d.first2, d.out), d.out_last),
      CASE("scatter_if", fresh, scrambled, permutation,
           RUN(scatter_if, d.first, d.last, d.first2, d.first, d.out, odd()), d.out_last),
      SEARCH(search, scrambled, d.last - 9, d.last - 1),
      SEARCH(search_n, runs, std::size_t{8}, d.late),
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
      PRODUCE(transform_if, scrambled, scaled(), odd()),
      CASE("transform_reduce", none, scrambled, scrambled, scaled_sum(d.first, d.last)),
      SHRINK(unique, runs),
      PRODUCE(unique_copy, runs),
      SEARCH(upper_bound, runs, key{3}),

      large(CASE("find_full", none, scrambled, scrambled, RUN(find, d.first, d.last, d.late) - d.first)),
      large(CASE("find_early", none, scrambled, scrambled, RUN(find, d.first, d.last, early(d)) - d.first),
            "find_full"),
      large(CASE("any_of_full", none, scrambled, scrambled, RUN(any_of, d.first, d.last, _1 == d.late))),
      large(CASE("any_of_early", none, scrambled, scrambled, RUN(any_of, d.first, d.last, _1 == early(d))),
            "any_of_full"),
  };
}

}  // namespace
}  // namespace perf
