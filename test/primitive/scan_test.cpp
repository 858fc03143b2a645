#include <cstdint>
#include <cstring>
#include <functional>
#include <numeric>
#include <vector>

#include "support/elements.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

TEST(Scan, SumsAtEverySizeAndOffset) {
  for (const std::size_t n : edge_sizes) {
    for (const auto& [from, to] : {std::pair(0, 0), std::pair(1, 3)}) {
      SCOPED_TRACE(testing::Message() << n << " elements from " << from << " to " << to);
      const auto host = random_values<std::uint32_t>(n + from);
      std::vector<std::uint32_t> expected(n + to + 2, 42);
      const vector<std::uint32_t> in(host);
      vector<std::uint32_t> out(expected);

      const auto end = vl::inclusive_scan(in.begin() + from, in.end(), out.begin() + to);
      std::inclusive_scan(host.begin() + from, host.end(), expected.begin() + to);
      EXPECT_FIRST_CHOICE(end);
      EXPECT_TRUE(value_of(end) == out.end() - 2);
      EXPECT_SAME(download(out), expected);

      EXPECT_FIRST_CHOICE(vl::exclusive_scan(in.begin() + from, in.end(), out.begin() + to, 9U));
      std::exclusive_scan(host.begin() + from, host.end(), expected.begin() + to, 9U);
      EXPECT_SAME(download(out), expected);
    }
  }
}

TEST(Scan, WorksInPlace) {
  vector<std::uint32_t> v(70'000, 1);
  std::vector<std::uint32_t> expected(70'000);
  std::iota(expected.begin(), expected.end(), 100U);
  EXPECT_FIRST_CHOICE(vl::exclusive_scan(v, v, 100U));
  EXPECT_SAME(download(v), expected);

  std::inclusive_scan(expected.begin(), expected.end(), expected.begin());
  EXPECT_FIRST_CHOICE(vl::inclusive_scan(v, v));
  EXPECT_SAME(download(v), expected);
}

TEST(Scan, KeepsTheOrderOfOperands) {
  const affine init{3, 5};
  for (const std::size_t n : edge_sizes) {
    const auto host = random_maps(n);
    const vector<affine> in(host);
    vector<affine> out(n, uninitialized);
    std::vector<affine> expected(n);

    EXPECT_FIRST_CHOICE(vl::inclusive_scan(in, out, compose));
    std::inclusive_scan(host.begin(), host.end(), expected.begin(), compose_on_host);
    EXPECT_SAME(download(out), expected);

    EXPECT_FIRST_CHOICE(vl::exclusive_scan(in, out, init, compose));
    std::exclusive_scan(host.begin(), host.end(), expected.begin(), init, compose_on_host);
    EXPECT_SAME(download(out), expected);
  }
}

TEST(Scan, AccumulatesInTheTypeOfInit) {
  vector<int> out(3);
  EXPECT_FIRST_CHOICE(vl::inclusive_scan(vector<std::uint8_t>(3, 200), out, std::plus<>{}, 0));
  EXPECT_SAME(download(out), {200, 400, 600});
}

TEST(Scan, ScansBytes) {
  auto host = random_values<std::uint8_t>(70'001);
  vector<std::uint8_t> v(host);
  EXPECT_FIRST_CHOICE(vl::inclusive_scan(v, v));
  std::partial_sum(host.begin(), host.end(), host.begin());
  EXPECT_SAME(download(v), host);
}

TEST(Scan, NeverCombinesPadding) {
  vector<int> saw_padding(1, 0);
  const auto flag = saw_padding.view();
  VOLLEY_CLOSURE(int, add_marked, (int a, int b), (flag), {
    if (a % 1000 != 7 || b % 1000 != 7) flag[0] = 1;
    return a + b - 7;
  });
  for (const std::size_t n : {33, 4097, 70'001}) {
    vector<int> v(n, 1007);
    EXPECT_OK(vl::inclusive_scan(v, v, add_marked));
    EXPECT_EQ(download(v).back(), static_cast<int>(n) * 1000 + 7);
  }
  EXPECT_SAME(download(saw_padding), {0});
}

TEST(Scan, TakesAPendingSizeAndInit) {
  constexpr std::size_t bound = 300'007;
  const auto host = random_values<std::uint32_t>(bound);
  vector<std::uint32_t> in(host);
  for (const std::size_t n : edge_sizes) {
    std::vector<std::uint32_t> expected(bound, 42);
    vector<std::uint32_t> out(expected);
    const auto end =
        vl::exclusive_scan(in.begin(), pending_position(in.begin(), n, bound), out.begin(), vl::read(in.begin()));
    std::exclusive_scan(host.data(), host.data() + n, expected.begin(), host.front());
    EXPECT_FIRST_CHOICE(end);
    EXPECT_EQ(value_of(vl::distance(out.begin(), end)), n);
    EXPECT_SAME(download(out), expected);
  }
}

TEST(Scan, FloatSumsRepeatBitForBit) {
  const auto host = random_values<float>(300'007);
  const vector<float> in(host);
  vector<float> out(host.size(), uninitialized);
  EXPECT_FIRST_CHOICE(vl::inclusive_scan(in, out));
  const auto first = download(out);
  ASSERT_EQ(first.size(), host.size());
  EXPECT_NEAR(first.back(), std::accumulate(host.begin(), host.end(), 0.0), 20.0);
  for (int run = 0; run < 100; ++run) {
    vl::inclusive_scan(in, out);
    ASSERT_TRUE(download(out) == first) << "run " << run;
  }
}

TEST(Scan, SumsManyTiles) {
  constexpr std::uint32_t n = 20'000'003;
  vector<std::uint32_t> v(n, 1);
  EXPECT_FIRST_CHOICE(vl::exclusive_scan(v, v, 0U));
  const auto differs = [](auto t) { return vl::get<0>(t) != vl::get<1>(t); };
  EXPECT_EQ(value_of(vl::count_if(views::zip(v, views::iota(0U, n)), differs)), 0U);
}

}  // namespace
}  // namespace volley::test
