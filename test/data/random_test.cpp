#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <numbers>
#include <numeric>
#include <random>
#include <vector>

#include "support/elements.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

template <class Law>
auto sample(const Law& law, std::size_t n, std::uint64_t seed = 1) {
  philox4x32 engine(seed);
  vector<typename Law::result_type> values(n, uninitialized);
  EXPECT_FIRST_CHOICE(law.generate(values, engine));
  return download(values);
}

std::vector<std::uint32_t> words(std::size_t n, std::uint64_t seed = 1) {
  philox4x32 engine(seed);
  return download(views::random(engine, n));
}

/// Pearson's test, at six deviations. `shares` has the probability of each value that may occur.
template <class T>
void expect_frequencies(const std::vector<T>& values, const std::map<T, double>& shares) {
  std::map<T, double> counts;
  for (const T& value : values) ++counts[value];
  EXPECT_EQ(counts.size(), shares.size());
  double statistic = 0;
  for (const auto& [value, share] : shares) {
    const double expected = share * static_cast<double>(values.size());
    statistic += std::pow(counts[value] - expected, 2) / expected;
  }
  const auto freedom = static_cast<double>(shares.size() - 1);
  EXPECT_LT(statistic, freedom + 6 * std::sqrt(2 * freedom));
}

// The known answers of Random123, the library of Philox's authors.
TEST(Philox, GivesThePublishedAnswers) {
  const auto block = [](uint4 counter, std::uint64_t key) {
    const auto philox = detail::typed<uint4>(detail::builtin(detail::type_of<uint4>(), "vl_random_philox",
                                                             {detail::term_of(counter), detail::term_of(key)}));
    return download(views::constant(philox, 1)).at(0);
  };
  EXPECT_SAME(words(4, 0), {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8});
  EXPECT_EQ(block({~0U, ~0U, ~0U, ~0U}, ~std::uint64_t{0}), (uint4{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}));
  EXPECT_EQ(block({0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, 0x299f31d0a4093822),
            (uint4{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}));
  // What C++26 requires of std::philox4x32.
  EXPECT_EQ(words(10'000, philox4x32::default_seed).back(), 1955073260U);
}

TEST(Philox, EachUseGoesOnWhereTheLastEnded) {
  const command_queue q = default_queue();
  default_random_engine engine(q, 1);
  vector<std::uint32_t> v(70'001, q);
  EXPECT_FIRST_CHOICE(engine.generate(v.begin(), v.begin() + 5, q));
  engine.generate(v.begin() + 5, v.end(), q);
  const std::vector<std::uint32_t> expected = words(v.size());
  EXPECT_SAME(download(v), expected);

  engine.seed(1, q);
  engine.discard(7);
  std::vector<std::uint32_t> host(2);
  EXPECT_OK(engine.generate(host, _1 % 10U));
  EXPECT_SAME(host, {expected[7] % 10, expected[8] % 10});
}

TEST(Distributions, FillsAndLazyRangesAgreeAndNeverRepeat) {
  const normal_distribution law(1.0F, 2.0F);
  const std::vector<float> expected = sample(law, 14);
  philox4x32 engine(1);
  vector<float> v(14, NAN);
  law.generate(v.begin(), v.begin() + 7, engine, v.queue());
  vl::copy(views::random(law, engine, 7), v.begin() + 7);
  EXPECT_SAME(download(v), expected);
  EXPECT_NE(expected[0], expected[7]);
}

TEST(Distributions, UniformIntegersHaveNoBias) {
  expect_frequencies(sample(uniform_int_distribution<std::int64_t>(-2, 2), 50'000),
                     {{-2, 0.2}, {-1, 0.2}, {0, 0.2}, {1, 0.2}, {2, 0.2}});
  // Without rejection, half of these would be multiples of 3.
  std::vector<std::int64_t> wide = sample(uniform_int_distribution<std::int64_t>(INT64_MIN, (1LL << 62) - 1), 30'000);
  for (std::int64_t& value : wide)
    value = static_cast<std::int64_t>((static_cast<std::uint64_t>(value) ^ 1ULL << 63) % 3);
  expect_frequencies(wide, {{0, 1 / 3.0}, {1, 1 / 3.0}, {2, 1 / 3.0}});

  const std::vector<std::uint32_t> bits = words(2);
  EXPECT_SAME(sample(uniform_int_distribution<std::int64_t>(INT64_MIN, INT64_MAX), 1),
              {static_cast<std::int64_t>((std::uint64_t{bits[1]} << 32 | bits[0]) ^ 1ULL << 63)});
  EXPECT_SAME(sample(uniform_int_distribution<std::int64_t>(4, 4), 2), {4, 4});
}

TEST(Distributions, UniformRealsAreExactAndExcludeTheirEnd) {
  const std::vector<std::uint32_t> bits = words(4000);
  std::vector<float> floats;
  std::vector<double> doubles;
  for (std::size_t at = 0; at < bits.size(); at += 4) {
    floats.push_back(std::fma(static_cast<float>(bits[at] >> 8) * 0x1p-24F, 7.0F, -2.0F));
    doubles.push_back(static_cast<double>((std::uint64_t{bits[at + 1]} << 32 | bits[at]) >> 11) * 0x1p-53);
  }
  EXPECT_SAME(sample(uniform_real_distribution(-2.0F, 5.0F), 1000), floats);
  EXPECT_SAME(sample(uniform_real_distribution<double>(), 1000), doubles);
  EXPECT_SAME(sample(uniform_real_distribution(1.0F, std::nextafter(1.0F, 2.0F)), 100), std::vector(100, 1.0F));
}

template <class T>
void expect_normal(double tolerance, std::uint64_t pinned_digest) {
  constexpr std::size_t n = 100'001;
  std::vector<T> values = sample(normal_distribution<T>(), n);
  const std::vector<std::uint32_t> bits = words(4 * n);
  std::uint64_t digest = 0;
  for (std::size_t i = 0; i < n; ++i) {
    const auto half = [&](std::size_t at) { return std::uint64_t{bits[4 * i + at + 1]} << 32 | bits[4 * i + at] | 1; };
    const long double radius = std::sqrt(-2 * std::log(half(0) * 0x1p-64L));
    const long double angle = static_cast<std::int64_t>(half(2)) * 0x1p-64L * std::numbers::pi_v<long double>;
    // Rounding the uniform number matters most where the radius is small.
    ASSERT_NEAR(values[i], radius * std::sin(angle), tolerance * (radius + 1 / radius)) << i;
    digest = digest * 0x9E3779B97F4A7C15 + std::bit_cast<std::uint64_t>(double{values[i]});
  }
  EXPECT_EQ(digest, pinned_digest) << "every device and every version must give these bits";

  std::ranges::sort(values);
  double gap = 0;
  for (std::size_t i = 0; i < n; ++i)
    gap = std::max(gap, std::abs(std::erfc(-values[i] / std::numbers::sqrt2) / 2 - static_cast<double>(i) / n));
  EXPECT_LT(gap * std::sqrt(n), 2.0) << "Kolmogorov and Smirnov's test";
}

TEST(Distributions, NormalFloats) { expect_normal<float>(4e-7, 4363966423962222592U); }
TEST(Distributions, NormalDoubles) { expect_normal<double>(1e-15, 7364494670938291067U); }

TEST(Distributions, Bernoulli) {
  expect_frequencies(sample(bernoulli_distribution(0.3), 50'000), {{false, 0.7}, {true, 0.3}});
  EXPECT_SAME(sample(bernoulli_distribution(0.0), 1000), std::vector(1000, false));
  EXPECT_SAME(sample(bernoulli_distribution(1.0), 1000), std::vector(1000, true));
}

TEST(Distributions, DiscreteFollowsItsWeightsAndDoesNotWait) {
  const std::array weights{0, 1, 12, 0, 3, 4, 0};
  const discrete_distribution<int> law(weights.begin(), weights.end());
  EXPECT_EQ(law.probabilities()[2], 0.6);
  const command_queue q{context(default_queue().device())};
  vector<int> v(50'000, uninitialized, q);
  philox4x32 engine;
  hold held(q);
  const auto done = law.generate(v, engine);
  EXPECT_FALSE(done.ready());
  held.release();
  expect_frequencies(download(v), {{1, 0.05}, {2, 0.6}, {4, 0.15}, {5, 0.2}});
}

TEST(Distributions, BadParametersAreRefusedAndTheEngineStays) {
  philox4x32 engine;
  const auto expect_refused = [&](const auto& law, const char* cause) {
    vector<float> v(3, uninitialized);
    EXPECT_ERROR(law.generate(v, engine), errc::invalid_argument, cause);
    EXPECT_ERROR(v, errc::invalid_argument, cause);
  };
  expect_refused(uniform_int_distribution(1, -1), "greater");
  expect_refused(uniform_real_distribution(-3e38F, 3e38F), "finite");
  expect_refused(uniform_real_distribution(0.0F, NAN), "finite");
  expect_refused(normal_distribution(0.0F, -1.0F), "negative");
  expect_refused(bernoulli_distribution(1.5F), "between 0 and 1");
  expect_refused(discrete_distribution<>{2, -1}, "negative");
  expect_refused(discrete_distribution<>{0, 0}, "positive");
  const std::vector<double> many(129, 1);
  expect_refused(discrete_distribution<>(many.end(), many.end()), "positive");
  expect_refused(discrete_distribution<std::int8_t>(many.begin(), many.end()), "too narrow");
  EXPECT_TRUE(engine == philox4x32());
}

TEST(Distributions, AMonteCarloSumNeedsNoVector) {
  const command_queue q{context(default_queue().device())};
  philox4x32 engine(q);
  constexpr std::size_t n = 1 << 22;
  const auto x = views::random(uniform_real_distribution(), engine, n);
  const auto y = views::random(uniform_real_distribution(), engine, n);
  const auto inside = count_if(views::zip(x, y), vl::get<0>(_1) * vl::get<0>(_1) + vl::get<1>(_1) * vl::get<1>(_1) < 1);
  EXPECT_NEAR(4.0 * static_cast<double>(value_of(inside)) / n, std::numbers::pi, 0.004);
  EXPECT_GT(q.context().memory_stats().peak, 0U);
  EXPECT_LT(q.context().memory_stats().peak, n);
}

TEST(Shuffle, EveryOrderIsEquallyLikely) {
  constexpr std::ptrdiff_t trials = 600;
  vector<int> v(views::transform(views::iota(0, 3 * int{trials}), _1 % 3));
  philox4x32 engine;
  for (std::ptrdiff_t at = 0; at < 3 * trials; at += 3) vl::shuffle(v.begin() + at, v.begin() + at + 3, engine);
  const std::vector<int> shuffled = download(v);
  std::vector<int> orders;
  for (std::size_t at = 0; at < shuffled.size(); at += 3)
    orders.push_back(100 * shuffled[at] + 10 * shuffled[at + 1] + shuffled[at + 2]);
  constexpr double sixth = 1 / 6.0;
  expect_frequencies(orders, {{12, sixth}, {21, sixth}, {102, sixth}, {120, sixth}, {201, sixth}, {210, sixth}});
}

// With so many, a few dozen keys agree in their upper halves.
TEST(Shuffle, IsASortByTheLastTwoWordsOfEachBlock) {
  constexpr std::uint32_t size = 500'009;
  vector<std::uint32_t> stream(std::size_t{4} * size);
  philox4x32(7).generate(stream);
  const std::vector<std::uint32_t> words = download(stream);
  std::vector<std::uint32_t> expected(size);
  std::iota(expected.begin(), expected.end(), 0U);
  vector<std::uint32_t> v(expected);
  std::ranges::sort(expected, {},
                    [&](std::size_t i) { return std::uint64_t{words[4 * i + 3]} << 32U | words[4 * i + 2]; });
  philox4x32 engine(7);
  EXPECT_FIRST_CHOICE(vl::shuffle(v, engine));
  EXPECT_SAME(download(v), expected);
}

TEST(Shuffle, PermutesUpToAPendingEnd) {
  std::vector<int> sorted(100);
  std::iota(sorted.begin(), sorted.end(), 0);
  vector<int> v(sorted);
  std::vector<int> before = sorted;
  const auto expect_shuffled = [&](const future<void>& call) {
    EXPECT_FIRST_CHOICE(call);
    const std::vector<int> after = download(v);
    EXPECT_NE(after, before);
    EXPECT_TRUE(std::is_permutation(after.begin(), after.begin() + 60, sorted.begin()));
    EXPECT_TRUE(std::equal(after.begin() + 60, after.end(), sorted.begin() + 60));
    before = after;
  };
  const auto end = pending_position(v.begin(), 60, 100);
  expect_shuffled(vl::random_shuffle(v.begin(), end));
  expect_shuffled(vl::shuffle(v.begin(), end, std::mt19937(1), v.queue()));
  EXPECT_OK(vl::random_shuffle(v.begin(), v.begin()));
}

TEST(Distributions, HaveTheBoundsOfTheirStdNamesakes) {
  const auto bounds = [](const auto& of) { return std::pair(of.min(), of.max()); };
  EXPECT_EQ(bounds(uniform_int_distribution<int>(-2, 9)), bounds(std::uniform_int_distribution<int>(-2, 9)));
  EXPECT_EQ(bounds(uniform_real_distribution<float>(1, 3)), bounds(std::uniform_real_distribution<float>(1, 3)));
  // Those of libstdc++. libc++ gives the infinities.
  using limits = std::numeric_limits<float>;
  EXPECT_EQ(bounds(normal_distribution<float>()), std::pair(limits::lowest(), limits::max()));
  EXPECT_EQ(bounds(bernoulli_distribution<float>(0.5F)), bounds(std::bernoulli_distribution(0.5)));
  EXPECT_EQ(bounds(discrete_distribution<int>({1, 2, 3})), bounds(std::discrete_distribution<int>({1, 2, 3})));
}

}  // namespace
}  // namespace volley::test
