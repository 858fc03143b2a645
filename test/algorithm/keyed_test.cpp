// The rows of the algorithms that work by key, by segment or by rank.
#include <algorithm>
#include <cstddef>
#include <functional>
#include <iterator>
#include <numeric>
#include <utility>
#include <vector>

#include "algorithm/inputs.hpp"

namespace volley::test {
namespace {

/// Offsets into `t.size` elements, some of them equal.
operand<int>& offsets_of(trial& t) {
  std::vector<int> offsets = t.numbers(t.pick(t.size / 8 + 3), t.size);
  std::sort(offsets.begin(), offsets.end());
  return t.place(offsets);
}

ROW(scans_by_key) {
  auto& keys = t.place(rising(t, t.size));
  auto& a = t.input();
  auto& b = t.output();
  t.expect(exclusive_scan_by_key(keys.first, keys.last, a.first, b.first, 5), b.at(b.end()));
  t.expect(inclusive_scan_by_key(keys.first, keys.last, a.first, a.first), a.at(a.end()));
  for (std::size_t i = 0; i < t.size; ++i) {
    const int before = i > 0 && keys[i - 1] == keys[i] ? a[i - 1] : 0;
    b[i] = 5 + before;
    a[i] += before;
  }
}

ROW(run_length_encode_and_unique_by_key) {
  auto& keys = t.place(rising(t, t.size));
  auto& values = t.input();
  auto& firsts = t.output();
  auto& lengths = t.output();
  std::size_t runs = 0;
  for (std::size_t i = 0; i < t.size; ++i) {
    if (runs == 0 || keys[i] != firsts[runs - 1]) {
      firsts[runs] = keys[runs] = keys[i];
      values[runs] = values[i];
      lengths[runs++] = 0;
    }
    ++lengths[runs - 1];
  }
  t.expect(run_length_encode(keys.first, keys.last, firsts.first, lengths.first),
           {firsts.at(firsts.begin() + steps(runs)), lengths.at(lengths.begin() + steps(runs))});
  t.expect(unique_by_key(keys.first, keys.last, values.first),
           {keys.unspecified_from(keys.begin() + steps(runs)), values.unspecified_from(values.begin() + steps(runs))});
}

ROW(merge_by_key) {
  const std::size_t split = t.pick(t.size);
  auto& keys = t.place(rising(t, split));
  auto& keys2 = t.place(rising(t, t.size - split));
  auto& values = t.place(t.numbers(split, 9999));
  auto& values2 = t.place(t.numbers(t.size - split, 9999));
  auto& keys_out = t.output();
  auto& values_out = t.output();
  t.expect(merge_by_key(keys.all(), keys2.all(), values.first, values2.first, keys_out.first, values_out.first),
           {keys_out.at(keys_out.end()), values_out.at(values_out.end())});
  for (std::size_t i = 0, j = 0; i + j < t.size;) {
    const bool second = i == split || (j < t.size - split && keys2[j] < keys[i]);
    keys_out[i + j] = second ? keys2[j] : keys[i];
    values_out[i + j] = second ? values2[j] : values[i];
    ++(second ? j : i);
  }
}

ROW(segmented_reduce_and_scan) {
  auto& a = t.input();
  auto& offsets = offsets_of(t);
  const auto segments = static_cast<std::size_t>(std::max<std::ptrdiff_t>(offsets.end() - offsets.begin() - 1, 0));
  auto& sums = t.output(segments);
  auto& scanned = t.output();
  t.expect(segmented_reduce(a.all(), offsets.all(), sums.first, 5), sums.at(sums.end()));
  t.expect(segmented_inclusive_scan(a.all(), offsets.all(), scanned.first), scanned.at(scanned.end()));
  for (std::size_t s = 0; s < segments; ++s) {
    sums[s] = std::accumulate(a.begin() + offsets[s], a.begin() + offsets[s + 1], 5);
    std::partial_sum(a.begin() + offsets[s], a.begin() + offsets[s + 1], scanned.begin() + offsets[s]);
  }
}

ROW(segmented_sort) {
  std::vector<record> values = records(t, t.size);
  for (record& each : values) each.tag = each.key;
  auto& a = t.place(values);
  auto& offsets = offsets_of(t);
  t.expect(segmented_sort(a.all(), offsets.all(), device_by_key));
  for (auto end = offsets.begin() + 1; end < offsets.end(); ++end)
    std::sort(a.begin() + end[-1], a.begin() + *end, by_key);
}

ROW(top_k) {
  auto& a = t.input(t.pick(1) == 0 ? 9 : 999'999);
  for (const std::size_t k : {std::size_t{0}, 1 + t.pick(t.size / 20), t.size + 1}) {
    auto& out = t.output(std::min(k, t.size));
    t.expect(top_k(a.first, a.last, out.first, k),
             out.at(std::partial_sort_copy(a.begin(), a.end(), out.begin(), out.end(), std::greater<>{})));
  }
}

// Sorting what may be left in any order shows that the rest is in its place, and that nothing was lost.
ROW(partial_sort_and_nth_element) {
  const std::size_t few = t.pick(t.size / 20);
  for (const std::size_t rank : {few, t.size / 2, t.size - few}) {
    auto& a = t.input(t.pick(1) == 0 ? 9 : 999'999);
    auto& b = t.input(999'999);
    t.expect(partial_sort(a.first, a.first + steps(rank), a.last));
    t.expect(sort(a.first + steps(rank), a.last));
    t.expect(nth_element(b.first, b.position(rank), b.last));
    t.expect(sort(b.first, b.first + steps(rank)));
    t.expect(sort(b.first + steps(std::min(rank + 1, t.size)), b.last));
    std::sort(a.begin(), a.end());
    std::sort(b.begin(), b.end());
  }
}

ROW(top_k_axis) {
  auto& a = t.input();
  auto& best = t.output();
  auto& where = t.output();
  const std::size_t k = std::min<std::size_t>(t.size, 9);
  t.expect(top_k_axis(a.all(), 0, subrange(best.first, best.first + steps(k)),
                      subrange(where.first, where.first + steps(k))));
  std::vector<int> order(t.size);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater<>{}, [&](int at) { return a.begin()[at]; });
  for (std::size_t rank = 0; rank < k; ++rank) best[rank] = a.begin()[where[rank] = order[rank]];
}

ROW(argsort) {
  auto& a = t.input();
  auto& order = t.output();
  t.expect(argsort(a.first, a.last, order.first), order.at(order.end()));
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int i, int j) { return a.begin()[i] < a.begin()[j]; });
}

TEST(ranks, selection_takes_a_comparator_and_little_scratch) {
  constexpr int size = 1 << 20;
  const auto nearer = [](auto left, auto right) {
    return (left - 1000) * 1.0F * (left - 1000) < (right - 1000) * 1.0F * (right - 1000);
  };
  vector<int> best(3);
  const auto done = top_k(views::transform(views::iota(0, size), _1 * 3), best, 3, nearer);
  EXPECT_SAME(download(best), std::vector{999, 1002, 996});
  EXPECT_LT(done.report().scratch_bytes, size * sizeof(int) / 20);
}

TEST(ranks, short_outputs_and_narrow_indices_are_refused) {
  const vector<int> in(257);
  vector<unsigned char> narrow(257);
  EXPECT_ERROR(argsort(in, narrow), errc::out_of_range, "too narrow");
  EXPECT_ERROR(top_k(in, narrow.end() - 2, 3), errc::out_of_range, "too short");
}

}  // namespace
}  // namespace volley::test
