#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "support/support.hpp"

namespace volley::test {

/// Runs each primitive once on the default queue, over several tiles, and expects the answers of `std`.
inline void expect_every_primitive_works() {
  using key = std::uint32_t;
  const std::size_t n = 70'001;
  const auto host = random_between<key>(n, 0, 999);
  const vector<key> in(host);
  vector<key> out(n);
  vector<key> values(n);
  std::vector<key> expected(n);

  const auto triple = [](auto x) { return x * 3U; };
  EXPECT_OK(volley::transform(in, out, triple));
  std::ranges::transform(host, expected.begin(), triple);
  EXPECT_SAME(download(out), expected);

  EXPECT_EQ(value_of(volley::reduce(in)), std::reduce(host.begin(), host.end()));

  EXPECT_OK(volley::inclusive_scan(in, out));
  std::inclusive_scan(host.begin(), host.end(), expected.begin());
  EXPECT_SAME(download(out), expected);

  std::vector<key> kept = host;
  std::erase_if(kept, [](key x) { return x >= 300; });
  EXPECT_SAME(download(out.begin(), volley::copy_if(in, out, _1 < 300U)), kept);

  const auto by_low_bits = [](auto a, auto b) { return !((a ^ 5U) >= (b ^ 5U)); };
  volley::copy(in, out);
  EXPECT_OK(volley::sort(out, by_low_bits));
  expected = host;
  std::ranges::sort(expected, by_low_bits);
  EXPECT_SAME(download(out), expected);

  volley::copy(in, values);
  volley::copy(in, out);
  EXPECT_OK(volley::sort_by_key(out, values));
  std::ranges::sort(expected);
  EXPECT_SAME(download(out), expected);
  EXPECT_SAME(download(values), expected);

  volley::copy(in, out);
  EXPECT_OK(volley::sort(out));
  EXPECT_SAME(download(out), expected);

  vector<key> merged(2 * n);
  std::vector<key> twice(2 * n);
  EXPECT_OK(volley::merge(out, values, merged));
  std::ranges::merge(expected, expected, twice.begin());
  EXPECT_SAME(download(merged), twice);

  vector<key> distinct(n);
  vector<key> sums(n);
  const auto ends = volley::reduce_by_key(out, values, distinct, sums);
  std::vector<key> expected_sums;
  for (std::size_t i = 0; i < n; ++i) {
    if (i == 0 || expected[i] != expected[i - 1]) expected_sums.push_back(0);
    expected_sums.back() += expected[i];
  }
  EXPECT_SAME(download(sums.begin(), volley::get<1>(ends)), expected_sums);
}

}  // namespace volley::test
