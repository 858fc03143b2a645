// The four kinds of function, and what they may capture.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <vector>

#include "support/interposer.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

template <class Out, class In>
std::vector<Out> mapped(const std::vector<In>& in, const auto& function) {
  vector<Out> out(in.size(), uninitialized);
  EXPECT_OK(vl::transform(vector<In>(in), out, function));
  return download(out);
}

template <class Out, class In>
std::vector<Out> mapped(const std::vector<In>& a, const std::vector<In>& b, const auto& function) {
  vector<Out> out(a.size(), uninitialized);
  EXPECT_OK(vl::transform(vector<In>(a), vector<In>(b), out, function));
  return download(out);
}

/// Runs one generic lambda both traced and on the host.
template <class In>
void expect_as_on_host(const std::vector<In>& a, const std::vector<In>& b, const auto& function) {
  std::vector<decltype(function(a[0], b[0]))> expected(a.size());
  std::ranges::transform(a, b, expected.begin(), function);
  EXPECT_SAME(mapped<decltype(function(a[0], b[0]))>(a, b, function), expected);
}

TEST(Placeholders, BuildExpressions) {
  EXPECT_SAME(mapped<int>(std::vector{1, 2, 3}, {10, 20, 30}, -_1 * 4 + _2 / 5 - 100 % _2), {-2, -4, -16});
  EXPECT_SAME(mapped<int>(std::vector{1, 5, 9}, !(_1 < 2 || _1 >= 9) && _1 != 4), {0, 1, 0});
}

TEST(Lambda, IntegerOperatorsAreThoseOfCpp) {
  expect_as_on_host(random_between<int>(500, -1000, 1000), random_between<int>(500, 1, 15, 2), [](auto x, auto y) {
    return (x / y + x % y - (x >> y)) ^ ((~x & y) | (y << 3)) ^ ((x <= y) + (x == y) * 2 + (+x > -y) * 4);
  });
}

TEST(Lambda, SmallIntegersArePromoted) {
  expect_as_on_host(random_values<std::uint8_t>(500), random_values<std::uint8_t>(500, 2),
                    [](auto x, auto y) { return x * y - (y << 9) + ~x; });
}

TEST(Lambda, MixedTypesConvertAsInCpp) {
  expect_as_on_host(random_values<int>(500), random_values<int>(500, 2),
                    [](auto x, auto y) { return (x + 1U) / 2 + y * (std::int64_t{1} << 20); });
}

TEST(Lambda, MathsFunctionsAgreeWithTheHost) {
  const auto in = random_between<float>(200, 0.5F, 3.0F);
  const auto out = mapped<float>(in, [](auto x) {
    return vl::sqrt(x) + vl::exp(x) * vl::log(x) + vl::sin(x) * vl::cos(2 * x) + vl::pow(x, 1.5F) + vl::abs(1 - x) +
           vl::floor(x) * vl::ceil(x) + vl::tanh(x) + vl::atan2(x, 2.0F) + vl::min(x, 1.0F) * vl::max(x, 2.0F);
  });
  ASSERT_EQ(out.size(), in.size());
  for (std::size_t i = 0; i < in.size(); ++i) {
    const double x = in[i];
    EXPECT_NEAR(out[i],
                std::sqrt(x) + std::exp(x) * std::log(x) + std::sin(x) * std::cos(2 * x) + std::pow(x, 1.5) +
                    std::abs(1 - x) + std::floor(x) * std::ceil(x) + std::tanh(x) + std::atan2(x, 2) +
                    std::min(x, 1.0) * std::max(x, 2.0),
                1e-4);
  }
}

TEST(Lambda, AbsOfAnIntegerStaysSigned) {
  EXPECT_SAME(mapped<double>(std::vector{-3, 7}, [](auto x) { return vl::abs(x) - 5; }), {-2.0, 2.0});
}

TEST(Lambda, CastConverts) {
  EXPECT_SAME(mapped<float>(std::vector{2.75F, -2.75F}, [](auto x) { return vl::cast<float>(vl::cast<int>(x)) / 4; }),
              {0.5F, -0.5F});
}

TEST(Lambda, BranchesAreLazy) {
  const vector<int> table(std::vector{10, 0, 30});
  // An index this far outside would crash a CPU device, were it ever used.
  const std::vector<std::int64_t> indices{0, 1, 2, std::int64_t{1} << 44};
  EXPECT_SAME(mapped<int>(indices,
                          [t = table.view()](auto i) {
                            const auto entry = t(i);
                            return if_else(i < 3, entry, -1) + (i < 3 && entry > 20) * 100 +
                                   (i >= 3 || entry == 0) * 1000;
                          }),
              {10, 1000, 130, 999});
}

TEST(Lambda, ASharedTermIsComputedOnce) {
  // Expanded as a tree, this would have 2^40 leaves.
  expect_as_on_host(random_values<unsigned>(50), random_values<unsigned>(50, 2), [](auto x, auto y) {
    auto z = x + y;
    for (int round = 0; round < 40; ++round) z = z * 5U + (z >> 3U);
    return z;
  });
}

TEST(Lambda, IsTracedAtEachCall) {
  bool negate = false;
  const auto function = [&](auto x) { return negate ? x * -1 - 1 : x + 1; };
  EXPECT_SAME(mapped<int>(std::vector{5}, function), {6});
  negate = true;
  EXPECT_SAME(mapped<int>(std::vector{5}, function), {-6});
}

TEST(Lambda, CapturesAreExactAndBuildNothing) {
  const auto select = [](double value) {
    return mapped<double>(std::vector{1}, [=](auto x) { return if_else(x > 0, value, 0.0); }).at(0);
  };
  EXPECT_EQ(select(0.1), 0.1);
  const call_counter<clBuildProgram> builds;
  using limits = std::numeric_limits<double>;
  for (const double value : {0.0, 1.0 / 3, limits::max(), -limits::infinity()}) EXPECT_EQ(select(value), value);
  EXPECT_TRUE(std::isnan(select(limits::quiet_NaN())));
  EXPECT_EQ(builds.count(), 0);
}

TEST(Functors, StdFunctorsAndMinMax) {
  const std::vector a{7, 2};
  const std::vector b{3, 5};
  EXPECT_SAME(mapped<int>(a, b, std::minus<>{}), {4, -3});
  EXPECT_SAME(mapped<int>(a, b, std::multiplies<int>{}), {21, 10});
  EXPECT_SAME(mapped<int>(a, b, std::greater<int>{}), {1, 0});
  EXPECT_SAME(mapped<int>(a, b, vl::min), {3, 2});
  EXPECT_SAME(mapped<int>(a, b, vl::max), {7, 5});
}

TEST(Functors, LessPutsNansLastAndEquatesZeros) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const float infinity = std::numeric_limits<float>::infinity();
  EXPECT_SAME(
      mapped<int>(std::vector{1.0F, infinity, nan, nan, -0.0F, infinity}, {2.0F, nan, 1.0F, nan, 0.0F, -nan}, vl::less),
      {1, 1, 0, 0, 0, 1});
}

TEST(OpenclC, FunctionsMayLoopAndHoldCommas) {
  VOLLEY_FUNCTION(int, greatest_divisor, (int a, int b), {
    for (int r = 0; b != 0; a = b, b = r) {
      r = a % b;
    }
    return a;
  });
  EXPECT_SAME(mapped<int>(std::vector{12, 35}, {18, 64}, greatest_divisor), {6, 1});
}

TEST(OpenclC, ClosuresCaptureValuesViewsAndFutures) {
  const vector<int> weights(std::vector{1, 10, 100});
  const auto run = [&](int count) {
    const auto table = weights.view();
    const auto total = vl::reduce(weights);
    VOLLEY_CLOSURE(int, weigh, (int x), (table, count, total), {
      int sum = total;
      for (int i = 0; i < count; ++i) sum += x * table[i];
      return sum;
    });
    return mapped<int>(std::vector{1, 2}, weigh);
  };
  EXPECT_SAME(run(2), {122, 133});
  const call_counter<clBuildProgram> builds;
  EXPECT_SAME(run(3), {222, 333});
  EXPECT_EQ(builds.count(), 0);
}

TEST(OpenclC, FunctionsOfOneNameStayApart) {
  const auto twice = make_function<int(int)>("f", "int f(int x) { return 2 * x; }");
  const auto squared = make_function<int(int)>("f", "int f(int x) { return x * x; }  // no newline follows");
  EXPECT_SAME(mapped<int>(std::vector{5}, twice), {10});
  EXPECT_SAME(mapped<int>(std::vector{5}, squared), {25});
  EXPECT_SAME(mapped<int>(std::vector{5}, [=](auto x) { return twice(x) + squared(twice(x)); }), {110});
}

TEST(OpenclC, NamesDoNotCollideWithTheLibrarys) {
  const int n = 3;
  const int i = 4;
  VOLLEY_CLOSURE(int, load, (int in), (n, i), { return in * n + i; });
  EXPECT_SAME(mapped<int>(std::vector{5}, load), {19});
}

TEST(Functions, CallEachOther) {
  const int offset = 100;
  VOLLEY_FUNCTION(int, cube, (int x), { return x * x * x; });
  VOLLEY_CLOSURE(int, shifted_cube, (int x), (cube, offset), { return cube(x) + offset; });
  const auto lambda = [=](auto x) { return std::plus<>{}(shifted_cube(x), (_1 * _2)(x, 2)); };
  EXPECT_SAME(mapped<int>(std::vector{2, 3}, lambda), {112, 133});
  EXPECT_SAME(mapped<int>(std::vector{2, 3}, cube(_1 + 1)), {27, 64});
}

}  // namespace
}  // namespace volley::test
