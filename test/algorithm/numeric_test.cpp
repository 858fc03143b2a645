// The rows of the algorithms that compute.
#include <algorithm>
#include <cstdint>
#include <functional>
#include <numeric>
#include <vector>

#include "algorithm/table.hpp"

namespace volley::test {
namespace {

constexpr auto squared = [](auto x) { return x * x; };

ROW(iota_and_transform) {
  auto& a = t.output();
  auto& b = t.input();
  t.expect(iota(a.first, a.last, -3));
  std::iota(a.begin(), a.end(), -3);
  t.expect(transform(b.first, b.last, b.first, squared), b.at(std::transform(b.begin(), b.end(), b.begin(), squared)));
  t.expect(transform(a.first, a.last, b.first, b.first, std::minus<>()),
           b.at(std::transform(a.begin(), a.end(), b.begin(), b.begin(), std::minus<>())));
}

ROW(count) {
  auto& a = t.input(9);
  const auto sevens = static_cast<std::size_t>(std::count(a.begin(), a.end(), 7));
  t.expect(count(a.first, a.last, 7), sevens);
  t.expect(count_if(a.first, a.last, _1 == 7), sevens);
}

ROW(reduce_and_accumulate) {
  auto& bytes = t.input<std::uint8_t>(255);
  const int sum = std::accumulate(bytes.begin(), bytes.end(), 5);
  t.expect(reduce(bytes.first, bytes.last, 5), sum);
  t.expect(accumulate(bytes.first, bytes.last, 5), sum);
}

ROW(accumulate_in_order) {
  auto& a = t.input();
  const auto horner = [](auto sum, auto x) { return (sum * 31 + x) % 1'000'003; };
  t.expect(accumulate(a.first, a.last, std::int64_t{1}, horner),
           std::accumulate(a.begin(), a.end(), std::int64_t{1}, horner));
  // Any regrouping would round differently.
  auto& b = t.input<float>(1 << 20);
  t.expect(accumulate(b.first, b.last, 0.5F), std::accumulate(b.begin(), b.end(), 0.5F));
}

ROW(inner_product_and_transform_reduce) {
  auto& a = t.input();
  auto& b = t.input();
  const int dot = std::inner_product(a.begin(), a.end(), b.begin(), 5);
  t.expect(inner_product(a.first, a.last, b.first, 5), dot);
  t.expect(transform_reduce(a.first, a.last, b.first, 5), dot);
  t.expect(inner_product(a.first, a.last, b.first, 5, std::minus<>(), std::plus<>()),
           std::inner_product(a.begin(), a.end(), b.begin(), 5, std::minus<>(), std::plus<>()));
}

ROW(scans) {
  auto& a = t.input();
  auto& b = t.output();
  auto& c = t.output();
  t.expect(inclusive_scan(a.first, a.last, b.first), b.at(std::inclusive_scan(a.begin(), a.end(), b.begin())));
  t.expect(partial_sum(a.first, a.last, c.first), c.at(std::partial_sum(a.begin(), a.end(), c.begin())));
  t.expect(exclusive_scan(a.first, a.last, a.first, 100), a.at(a.end()));
  int sum = 100;
  for (int& x : a) sum += std::exchange(x, sum);
}

ROW(partial_sum_in_order) {
  auto& a = t.input();
  t.expect(partial_sum(a.first, a.last, a.first, std::minus<>()),
           a.at(std::partial_sum(a.begin(), a.end(), a.begin(), std::minus<>())));
}

ROW(transform_scans) {
  auto& a = t.input();
  auto& b = t.output();
  auto& c = t.output();
  const std::plus<> plus;
  t.expect(transform_inclusive_scan(a.first, a.last, b.first, plus, squared, 5),
           b.at(std::transform_inclusive_scan(a.begin(), a.end(), b.begin(), plus, squared, 5)));
  t.expect(transform_exclusive_scan(a.first, a.last, c.first, 5, plus, squared),
           c.at(std::transform_exclusive_scan(a.begin(), a.end(), c.begin(), 5, plus, squared)));
}

ROW(adjacent_difference) {
  auto& a = t.input();
  auto& b = t.output();
  t.expect(adjacent_difference(a.first, a.last, b.first),
           b.at(std::adjacent_difference(a.begin(), a.end(), b.begin())));
  t.expect(adjacent_difference(a.first, a.last, a.first, std::minus<>()),
           a.at(std::adjacent_difference(a.begin(), a.end(), a.begin())));
}

ROW(reduce_by_key) {
  auto& keys = t.input(1);
  auto& values = t.input();
  auto& keys_out = t.output();
  auto& sums = t.output();
  auto key = keys_out.begin();
  auto sum = sums.begin();
  for (std::size_t i = 0; i < t.size; ++i) {
    if (i == 0 || keys[i] != keys[i - 1]) {
      *key++ = keys[i];
      *sum++ = 0;
    }
    sum[-1] += values[i];
  }
  t.expect(reduce_by_key(keys.first, keys.last, values.first, keys_out.first, sums.first),
           {keys_out.at(key), sums.at(sum)});
}

}  // namespace
}  // namespace volley::test
