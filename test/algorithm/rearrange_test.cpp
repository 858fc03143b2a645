// The rows of the algorithms that copy, move or drop elements.
#include <algorithm>
#include <cstdint>
#include <functional>
#include <numeric>
#include <vector>

#include "algorithm/inputs.hpp"

namespace volley::test {
namespace {

bool is_low(int x) { return x < 40; }

template <class T>
auto advanced(operand<T>& a, std::size_t steps) {
  return a.begin() + static_cast<std::ptrdiff_t>(steps);
}

ROW(copy_and_fill) {
  auto& a = t.input();
  auto& b = t.output();
  auto& c = t.output();
  const std::size_t n = t.pick(t.size);
  t.expect(copy(a.first, a.last, b.first), b.at(std::copy(a.begin(), a.end(), b.begin())));
  t.expect(copy_n(a.first, n, c.first), c.at(std::copy_n(a.begin(), n, c.begin())));
  t.expect(fill(a.first, a.last, 7));
  std::fill(a.begin(), a.end(), 7);
  t.expect(fill_n(a.first, distance(a.first, a.position(n)), 8), a.at(std::fill_n(a.begin(), n, 8)));
}

ROW(generate) {
  VOLLEY_FUNCTION(int, seven, (), { return 7; });
  auto& a = t.output();
  auto& b = t.output();
  t.expect(generate(a.first, a.last, seven));
  std::fill(a.begin(), a.end(), 7);
  t.expect(generate_n(b.first, t.size / 2, seven), b.at(std::fill_n(b.begin(), t.size / 2, 7)));
}

ROW(for_each) {
  const auto add_one = [](auto& x) { x += 1; };
  auto& a = t.input();
  t.expect(for_each(a.first, a.last, add_one));
  std::for_each(a.begin(), a.end(), add_one);
  t.expect(for_each_n(a.first, t.size / 2, add_one), a.at(std::for_each_n(a.begin(), t.size / 2, add_one)));
}

ROW(replace) {
  auto& a = t.input();
  auto& b = t.output();
  t.expect(replace_copy(a.first, a.last, b.first, 7, -1),
           b.at(std::replace_copy(a.begin(), a.end(), b.begin(), 7, -1)));
  t.expect(replace(a.first, a.last, 8, -2));
  std::replace(a.begin(), a.end(), 8, -2);
}

ROW(replace_if) {
  auto& a = t.input();
  auto& b = t.output();
  t.expect(replace_copy_if(a.first, a.last, b.first, _1 < 40, -1),
           b.at(std::replace_copy_if(a.begin(), a.end(), b.begin(), is_low, -1)));
  t.expect(replace_if(a.first, a.last, _1 < 40, -2));
  std::replace_if(a.begin(), a.end(), is_low, -2);
}

ROW(copy_if_and_transform_if) {
  auto& a = t.input();
  auto& b = t.output();
  auto& c = t.output();
  t.expect(copy_if(a.first, a.last, b.first, _1 < 40), b.at(std::copy_if(a.begin(), a.end(), b.begin(), is_low)));
  auto end = c.begin();
  for (const int x : a) {
    if (x != 0) *end++ = 1000 / x;
  }
  t.expect(transform_if(a.first, a.last, c.first, 1000 / _1, _1 != 0), c.at(end));
}

ROW(remove) {
  auto& a = t.input(3);
  auto& b = t.output();
  t.expect(remove_copy(a.first, a.last, b.first, 1), b.at(std::remove_copy(a.begin(), a.end(), b.begin(), 1)));
  t.expect(remove(a.first, a.last, 2), a.unspecified_from(std::remove(a.begin(), a.end(), 2)));
}

ROW(remove_if) {
  auto& a = t.input();
  auto& b = t.output();
  t.expect(remove_copy_if(a.first, a.last, b.first, _1 < 40),
           b.at(std::remove_copy_if(a.begin(), a.end(), b.begin(), is_low)));
  t.expect(remove_if(a.first, a.last, _1 < 40), a.unspecified_from(std::remove_if(a.begin(), a.end(), is_low)));
}

ROW(unique) {
  auto& a = t.input(7);
  auto& b = t.output();
  const auto same_half = [](auto x, auto y) { return x / 4 == y / 4; };
  t.expect(unique_copy(a.first, a.last, b.first, same_half),
           b.at(std::unique_copy(a.begin(), a.end(), b.begin(), same_half)));
  t.expect(unique(a.first, a.last), a.unspecified_from(std::unique(a.begin(), a.end())));
}

ROW(partition) {
  auto& a = t.input();
  auto& low = t.output();
  auto& high = t.output();
  const auto [x, y] = std::partition_copy(a.begin(), a.end(), low.begin(), high.begin(), is_low);
  t.expect(partition_copy(a.first, a.last, low.first, high.first, _1 < 40), {low.at(x), high.at(y)});
  t.expect(stable_partition(a.first, a.last, _1 < 40), a.at(std::stable_partition(a.begin(), a.end(), is_low)));
  t.expect(partition(a.first, a.last, _1 < 70),
           a.at(std::stable_partition(a.begin(), a.end(), [](int value) { return value < 70; })));
}

ROW(reverse) {
  auto& a = t.input();
  auto& b = t.output();
  auto& c = t.place(records(t, t.size));
  t.expect(reverse_copy(a.first, a.last, b.first), b.at(std::reverse_copy(a.begin(), a.end(), b.begin())));
  t.expect(reverse(a.first, a.last));
  std::reverse(a.begin(), a.end());
  t.expect(reverse(c.all()));
  std::reverse(c.begin(), c.end());
}

ROW(rotate) {
  auto& a = t.input();
  auto& b = t.output();
  for (const std::size_t middle : {std::size_t{0}, t.pick(t.size), t.size}) {
    t.expect(rotate_copy(a.first, a.position(middle), a.last, b.first),
             b.at(std::rotate_copy(a.begin(), advanced(a, middle), a.end(), b.begin())));
    t.expect(rotate(a.all(), a.position(middle)), a.at(std::rotate(a.begin(), advanced(a, middle), a.end())));
  }
}

ROW(swap_ranges) {
  auto& a = t.input();
  auto& b = t.input();
  t.expect(swap_ranges(a.first, a.last, b.first), b.at(std::swap_ranges(a.begin(), a.end(), b.begin())));
}

ROW(permutations) {
  // A falling tail of any length, so that the pivot may be anywhere, or nowhere.
  std::vector<int> values = rising(t, t.size);
  std::reverse(values.begin(), values.end());
  if (t.size > 0 && t.pick(3) != 0) values[t.pick(t.size - 1)] /= 2;
  auto& a = t.place(values);
  auto& b = t.place(values);
  for (int step = 0; step < 2; ++step) {
    t.expect(next_permutation(a.first, a.last), std::next_permutation(a.begin(), a.end()));
    t.expect(prev_permutation(b.first, b.last, std::greater<>()),
             std::prev_permutation(b.begin(), b.end(), std::greater<>()));
  }
}

ROW(gather_and_scatter) {
  std::vector<int> order(t.size);
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t i = 1; i < t.size; ++i) std::swap(order[i], order[t.pick(i)]);
  auto& indices = t.place(order);
  auto& a = t.input();
  auto& gathered = t.output();
  auto& scattered = t.output();
  auto& some = t.output();
  t.expect(gather(indices.first, indices.last, a.all(), gathered.first), gathered.at(gathered.end()));
  t.expect(scatter(a.first, a.last, indices.first, scattered.all()));
  t.expect(scatter_if(a.first, a.last, indices.first, a.first, some.all(), _1 < 40));
  for (std::size_t i = 0; i < t.size; ++i) {
    const auto index = static_cast<std::size_t>(order[i]);
    gathered[i] = a[index];
    scattered[index] = a[i];
    if (is_low(a[i])) some[index] = a[i];
  }
}

ROW(merge) {
  auto& a = t.place(rising(t, t.size / 3));
  auto& b = t.place(rising(t, t.size - t.size / 3));
  auto& out = t.output();
  t.expect(merge(a.first, a.last, b.first, b.last, out.first),
           out.at(std::merge(a.begin(), a.end(), b.begin(), b.end(), out.begin())));
}

ROW(inplace_merge) {
  const std::size_t middle = t.pick(t.size);
  std::vector<record> values = sorted_records(t, middle);
  for (const record& each : sorted_records(t, t.size - middle)) values.push_back(each);
  auto& a = t.place(values);
  t.expect(inplace_merge(a.first, a.position(middle), a.last, device_by_key));
  std::inplace_merge(a.begin(), advanced(a, middle), a.end(), by_key);
}

ROW(sort) {
  auto& a = t.input(1 << 30);
  auto& b = t.place(records(t, t.size));
  t.expect(sort(a.first, a.last));
  std::sort(a.begin(), a.end());
  t.expect(stable_sort(b.first, b.last, device_by_key));
  std::stable_sort(b.begin(), b.end(), by_key);
}

ROW(sort_by_key) {
  for (const auto& sorter : {sort_by_key, stable_sort_by_key}) {
    auto& keys = t.input();
    auto& values = t.input();
    t.expect(sorter(keys.first, keys.last, values.first));
    std::vector<std::vector<int>> buckets(100);
    for (std::size_t i = 0; i < t.size; ++i) buckets[static_cast<std::size_t>(keys[i])].push_back(values[i]);
    auto key = keys.begin();
    auto value = values.begin();
    for (std::size_t i = 0; i < buckets.size(); ++i) {
      key = std::fill_n(key, buckets[i].size(), static_cast<int>(i));
      value = std::copy(buckets[i].begin(), buckets[i].end(), value);
    }
  }
}

}  // namespace
}  // namespace volley::test
