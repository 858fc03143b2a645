// The rows of the algorithms that look for something.
#include <algorithm>
#include <cstdint>
#include <functional>
#include <numeric>
#include <vector>

#include "algorithm/inputs.hpp"
#include "support/pose.hpp"

namespace volley::test {
namespace {

/// Changes none, one or two of the values, often at an end.
template <class T>
std::vector<T> planted(trial& t, std::vector<T> values, T odd_one) {
  for (std::size_t left = values.empty() ? 0 : t.pick(2); left > 0; --left) {
    const std::size_t last = values.size() - 1;
    values[t.pick(2) == 0 ? last * t.pick(1) : t.pick(last)] = odd_one;
  }
  return values;
}

/// Numbers below 100, and perhaps a 100.
template <class T = int>
operand<T>& haystack(trial& t) {
  return t.place(planted(t, t.numbers<T>(t.size, 99), T{100}));
}

std::vector<int> counting(std::size_t n) {
  std::vector<int> values(n);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

bool is_large(int x) { return x > 99; }
bool is_small(int x) { return x < 100; }

ROW(find) {
  auto& a = haystack(t);
  for (const int value : {100, 7}) t.expect(find(a.first, a.last, value), a.at(std::find(a.begin(), a.end(), value)));
}

ROW(find_bytes) {
  auto& a = haystack<std::uint8_t>(t);
  t.expect(find(a.all(), 100), a.at(std::find(a.begin(), a.end(), 100)));
}

ROW(find_if) {
  auto& a = haystack(t);
  t.expect(find_if(a.first, a.last, _1 > 99), a.at(std::find_if(a.begin(), a.end(), is_large)));
}

ROW(find_if_not) {
  auto& a = haystack(t);
  t.expect(find_if_not(a.first, a.last, _1 < 100), a.at(std::find_if_not(a.begin(), a.end(), is_small)));
}

ROW(any_all_and_none_of) {
  auto& a = haystack(t);
  t.expect(any_of(a.first, a.last, _1 > 99), std::any_of(a.begin(), a.end(), is_large));
  t.expect(none_of(a.first, a.last, _1 > 99), std::none_of(a.begin(), a.end(), is_large));
  t.expect(all_of(a.first, a.last, _1 < 100), std::all_of(a.begin(), a.end(), is_small));
}

ROW(adjacent_find) {
  std::vector<int> values = counting(t.size);
  if (t.size > 1 && t.pick(2) != 0) {
    const std::size_t twin = t.pick(1) == 0 ? t.size - 2 : t.pick(t.size - 2);
    values[twin] = values[twin + 1];
  }
  auto& a = t.place(values);
  t.expect(adjacent_find(a.first, a.last), a.at(std::adjacent_find(a.begin(), a.end())));
}

ROW(is_sorted_and_until) {
  auto& a = t.place(planted(t, rising(t, t.size), 3));
  t.expect(is_sorted(a.first, a.last), std::is_sorted(a.begin(), a.end()));
  t.expect(is_sorted_until(a.first, a.last, std::less<>()), a.at(std::is_sorted_until(a.begin(), a.end())));
}

ROW(is_partitioned) {
  auto& a = t.place(planted(t, counting(t.size), 0));
  t.expect(is_partitioned(a.first, a.last, _1 < 100), std::is_partitioned(a.begin(), a.end(), is_small));
}

ROW(mismatch_and_equal) {
  const std::vector<int> values = t.numbers(t.size, 99);
  std::vector<int> others = planted(t, values, 100);
  auto& a = t.place(values);
  auto& b = t.place(others);
  const auto [x, y] = std::mismatch(a.begin(), a.end(), b.begin());
  t.expect(mismatch(a.first, a.last, b.first), {a.at(x), b.at(y)});
  t.expect(equal(a.first, a.last, b.first), x == a.end());
}

ROW(comparisons_with_both_ends) {
  const std::vector<int> values = t.numbers(t.size, 99);
  std::vector<int> others = planted(t, values, 50);
  others.resize(t.size + t.pick(2) - std::min<std::size_t>(t.size, 1));
  auto& a = t.place(values);
  auto& b = t.place(others);
  const auto [x, y] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
  t.expect(mismatch(a.first, a.last, b.first, b.last, std::equal_to<>()), {a.at(x), b.at(y)});
  t.expect(equal(a.all(), b.all()), values == others);
  t.expect(lexicographical_compare(a.first, a.last, b.first, b.last), values < others);
  t.expect(lexicographical_compare(b.first, b.last, a.first, a.last), others < values);
}

ROW(is_permutation) {
  std::vector<int> values = t.numbers(t.size, 99);
  std::vector<int> others = planted(t, std::vector<int>(values.rbegin(), values.rend()), 50);
  auto& a = t.place(values);
  auto& b = t.place(others);
  std::vector<int> surplus(100);
  for (std::size_t i = 0; i < t.size; ++i) {
    ++surplus[static_cast<std::size_t>(a[i])];
    --surplus[static_cast<std::size_t>(b[i])];
  }
  t.expect(is_permutation(a.first, a.last, b.first), surplus == std::vector<int>(100));
}

ROW(is_permutation_by_predicate) {
  const std::vector<int> values = t.numbers(t.size % 300, 99);
  std::vector<int> others = planted(t, std::vector<int>(values.rbegin(), values.rend()), 50);
  if (t.pick(5) == 0) others.push_back(0);
  auto& a = t.place(values);
  auto& b = t.place(others);
  const auto same_parity = [](auto x, auto y) { return x % 2 == y % 2; };
  t.expect(is_permutation(a.first, a.last, b.first, b.last, same_parity),
           std::is_permutation(a.begin(), a.end(), b.begin(), b.end(), same_parity));
}

ROW(search_and_find_end) {
  if (has_widest_lanes() && default_queue().device().is_cpu())
    GTEST_SKIP() << "Intel's runtime refuses find_end's kernel at that width";
  // Few letters make for partial matches that overlap.
  std::vector<int> text = t.numbers(t.size, 4);
  for (int& letter : text) letter = letter == 0 ? 1 : 0;
  const std::size_t start = t.pick(t.size);
  const std::size_t length = t.pick(std::min<std::size_t>(t.size - start, t.pick(3) == 0 ? 20'000 : 40));
  std::vector<int> pattern(text.data() + start, text.data() + start + length);
  if (t.pick(2) == 0) pattern.push_back(1);
  auto& a = t.place(text);
  auto& b = t.place(pattern);
  t.expect(search(a.first, a.last, b.first, b.last), a.at(std::search(a.begin(), a.end(), b.begin(), b.end())));
  t.expect(find_end(a.first, a.last, b.first, b.last), a.at(std::find_end(a.begin(), a.end(), b.begin(), b.end())));
  t.expect(search(a.all(), b.all(), std::greater_equal<>()),
           a.at(std::search(a.begin(), a.end(), b.begin(), b.end(), std::greater_equal<>())));
}

ROW(search_n) {
  auto& a = t.input(9);
  for (const int n : {-1, 0, 1, 12, 30, 100'000}) {
    // The standard takes a negative count for 0, which libc++ 18 does not.
    t.expect(search_n(a.first, a.last, n, 7, std::less<>()),
             a.at(std::search_n(a.begin(), a.end(), std::max(n, 0), 7, std::less<>())));
  }
}

ROW(bounds) {
  auto& a = t.place(rising(t, t.size));
  for (const int value : {-1, t.size == 0 ? 0 : a[t.pick(t.size - 1)], static_cast<int>(t.pick(t.size)), 1 << 30}) {
    const auto [low, high] = std::equal_range(a.begin(), a.end(), value);
    t.expect(lower_bound(a.first, a.last, value), a.at(low));
    t.expect(upper_bound(a.first, a.last, value, std::less<>()), a.at(high));
    t.expect(equal_range(a.first, a.last, value), {a.at(low), a.at(high)});
    t.expect(binary_search(a.first, a.last, value), low != high);
    t.expect(partition_point(a.first, a.last, _1 < value), a.at(low));
  }
}

ROW(bounds_of_many_values) {
  auto& sorted = t.place(rising(t, t.pick(300)));
  auto& values = t.input(300);
  auto& lower = t.output<std::uint32_t>();
  t.expect(lower_bound(sorted.first, sorted.last, values.first, values.last, lower.first), lower.at(lower.end()));
  t.expect(upper_bound(sorted.all(), values.all(), values.first, std::less<>()), values.at(values.end()));
  for (std::size_t i = 0; i < t.size; ++i) {
    const auto [low, high] = std::equal_range(sorted.begin(), sorted.end(), values[i]);
    lower[i] = static_cast<std::uint32_t>(low - sorted.begin());
    values[i] = static_cast<int>(high - sorted.begin());
  }
}

template <class T, class Less, class HostLess>
void check_extrema(trial& t, operand<T>& a, Less before, HostLess host_before) {
  const auto [low, high] = std::minmax_element(a.begin(), a.end(), host_before);
  t.expect(max_element(a.first, a.last, before), a.at(std::max_element(a.begin(), a.end(), host_before)));
  t.expect(minmax_element(a.first, a.last, before), {a.at(low), a.at(high)});
}

ROW(extrema) {
  std::vector<int> values = t.numbers(t.size, t.size / 3);
  for (int& value : values) value -= 9;
  auto& a = t.place(values);
  t.expect(min_element(a.first, a.last), a.at(std::min_element(a.begin(), a.end())));
  check_extrema(t, a, less, std::less<>());
}

ROW(extrema_of_records) { check_extrema(t, t.place(records(t, t.size)), device_by_key, by_key); }

ROW(set_operations) {
  auto& a = t.place(rising(t, t.pick(t.size)));
  auto& b = t.place(rising(t, t.size - static_cast<std::size_t>(a.end() - a.begin())));
  const auto check = [&](const auto& operation, const auto& model) {
    auto& out = t.output(2 * t.size);
    t.expect(operation(a.first, a.last, b.first, b.last, out.first),
             out.at(model(a.begin(), a.end(), b.begin(), b.end(), out.begin()).out));
  };
  check(set_union, std::ranges::set_union);
  check(set_intersection, std::ranges::set_intersection);
  check(set_difference, std::ranges::set_difference);
  check(set_symmetric_difference, std::ranges::set_symmetric_difference);
}

ROW(set_operations_on_records) {
  const std::size_t keys = t.pick(1) == 0 ? 3 : 120;
  auto& a = t.place(sorted_records(t, t.size / 2, keys));
  auto& b = t.place(sorted_records(t, t.size - t.size / 2, keys));
  auto& both = t.output<record>(2 * t.size);
  auto& own = t.output<record>(2 * t.size);
  t.expect(set_union(a.all(), b.all(), both.first, device_by_key),
           both.at(std::set_union(a.begin(), a.end(), b.begin(), b.end(), both.begin(), by_key)));
  t.expect(set_symmetric_difference(a.all(), b.all(), own.first, device_by_key),
           own.at(std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(), own.begin(), by_key)));
}

ROW(includes) {
  const std::vector<int> whole = rising(t, t.size);
  std::vector<int> part;
  for (const int value : whole) part.insert(part.end(), t.pick(t.size) == 0 ? 5000 : t.pick(1), value);
  auto& a = t.place(whole);
  auto& b = t.place(part);
  t.expect(includes(a.first, a.last, b.first, b.last), std::includes(a.begin(), a.end(), b.begin(), b.end()));
}

}  // namespace
}  // namespace volley::test
