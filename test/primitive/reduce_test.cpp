#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <vector>

#include "support/elements.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

TEST(Reduce, SumsAtEverySizeAndOffset) {
  for (const std::size_t n : edge_sizes) {
    const auto host = random_values<std::uint32_t>(n + 3);
    const vector<std::uint32_t> v(host);
    for (const int from : {0, 1}) {
      const auto sum = vl::reduce(v.begin() + from, v.end() - 3 + from, 17U);
      EXPECT_FIRST_CHOICE(sum);
      EXPECT_EQ(value_of(sum), std::reduce(host.begin() + from, host.end() - 3 + from, 17U)) << n << " from " << from;
    }
  }
}

TEST(Reduce, KeepsTheOrderOfOperands) {
  const affine init{3, 5};
  for (const std::size_t n : edge_sizes) {
    const auto host = random_maps(n);
    const auto product = vl::reduce(vector<affine>(host), init, compose);
    EXPECT_FIRST_CHOICE(product);
    EXPECT_EQ(value_of(product), std::accumulate(host.begin(), host.end(), init, compose_on_host)) << n;
  }
}

TEST(Reduce, AccumulatesInTheTypeOfInit) { EXPECT_EQ(value_of(vl::reduce(vector<std::uint8_t>(3, 200), 0)), 600); }

TEST(Reduce, AssumesNoIdentity) {
  for (const std::size_t n : edge_sizes) {
    const auto host = random_between<int>(n, -900, -100);
    EXPECT_EQ(value_of(vl::reduce(vector<int>(host), -1000, vl::max)), n ? std::ranges::max(host) : -1000) << n;
  }
}

TEST(Reduce, NeverCombinesPadding) {
  VOLLEY_FUNCTION(int, add_positive, (int a, int b), { return a > 0 && b > 0 ? a + b : -1; });
  for (const std::size_t n : edge_sizes) {
    EXPECT_EQ(value_of(vl::reduce(vector<int>(n, 1), 1, add_positive)), static_cast<int>(n) + 1);
  }
}

TEST(Reduce, StopsAtAPendingSize) {
  constexpr std::size_t bound = 300'007;
  const auto host = random_values<std::uint32_t>(bound);
  vector<std::uint32_t> v(host);
  for (const std::size_t n : edge_sizes) {
    const auto sum = vl::reduce(v.begin(), pending_position(v.begin(), n, bound), 17U);
    EXPECT_FIRST_CHOICE(sum);
    EXPECT_EQ(value_of(sum), std::reduce(host.data(), host.data() + n, 17U)) << n;
  }
}

TEST(Reduce, TransformsOneOrTwoInputs) {
  const auto a = random_between<int>(6144, -100'000, 100'000);
  const auto b = random_between<int>(6144, -100, 100, 2);
  const vector<int> left(a);
  const vector<int> right(b);
  const auto square = [](auto x) { return x * std::int64_t{1} * x; };
  EXPECT_EQ(value_of(vl::transform_reduce(left, std::int64_t{1}, std::plus<>{}, square)),
            std::transform_reduce(a.begin(), a.end(), std::int64_t{1}, std::plus<>{}, square));
  EXPECT_EQ(value_of(vl::transform_reduce(left.begin(), left.end(), right.begin(), std::int64_t{1})),
            std::inner_product(a.begin(), a.end(), b.begin(), std::int64_t{1}));
}

TEST(Reduce, CountsMatches) {
  for (const std::size_t n : edge_sizes) {
    const auto host = random_values<int>(n);
    EXPECT_EQ(value_of(vl::count_if(vector<int>(host), _1 > 0)),
              static_cast<std::size_t>(std::ranges::count_if(host, [](int x) { return x > 0; })));
  }
}

TEST(Reduce, CountsPastThirtyTwoBits) {
  if (std::getenv("VOLLEY_KERNELS") != nullptr && default_queue().device().is_cpu())
    GTEST_SKIP() << "GPU-shaped kernels take minutes for this on a CPU";
  EXPECT_EQ(value_of(vl::count_if(views::constant(1, (std::size_t{1} << 32) + 5), _1 > 0)), 4'294'967'301U);
}

TEST(Reduce, FloatSumsDoNotStall) {
  EXPECT_NEAR(value_of(vl::reduce(views::constant(1.0F, 100'000'000))), 1e8, 1e8 * 1e-6);
}

TEST(Reduce, FloatSumsRepeatBitForBit) {
  const auto host = random_values<float>(300'007);
  const vector<float> v(host);
  const float first = value_of(vl::reduce(v));
  EXPECT_NEAR(first, std::accumulate(host.begin(), host.end(), 0.0), 20.0);
  for (int run = 0; run < 20; ++run) {
    EXPECT_EQ(std::bit_cast<std::uint32_t>(value_of(vl::reduce(v))), std::bit_cast<std::uint32_t>(first));
  }
}

}  // namespace
}  // namespace volley::test
