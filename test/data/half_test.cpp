#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <vector>

#include "support/support.hpp"

namespace volley::test {

struct weighted {
  std::int8_t tag;
  half weight;
  std::array<half, 3> colour;

  bool operator==(const weighted&) const = default;
};
BOOST_DESCRIBE_STRUCT(weighted, (), (tag, weight, colour))

namespace {

using halves = std::vector<half>;
using half_patterns = std::vector<std::uint16_t>;

constexpr unsigned half_infinity = 0x7c00;
constexpr std::uint16_t any_nan = 0x7fff;

/// By the format's definition. Infinity has the value that the next number would have, as rounding takes it.
double magnitude_of(unsigned pattern) {
  const int field = static_cast<int>(pattern >> 10U & 31U);
  return std::ldexp((pattern & 1023U) + (field > 0 ? 1024 : 0), std::max(field, 1) - 25);
}

std::uint16_t nearest_pattern(long double value) {
  if (std::isnan(value)) return any_nan;
  const long double size = std::abs(value);
  unsigned below = 0;
  for (unsigned step = 0x4000; step > 0; step /= 2)
    below += below + step < half_infinity && magnitude_of(below + step) <= size ? step : 0;
  const double tie = (magnitude_of(below) + magnitude_of(below + 1)) / 2;
  const bool goes_up = size > tie || (size == tie && below % 2 == 1);
  return static_cast<std::uint16_t>((std::signbit(value) ? 0x8000U : 0U) + below + (goes_up ? 1 : 0));
}

half_patterns exact_patterns(const halves& values) {
  half_patterns found;
  for (const half each : values) found.push_back(std::bit_cast<std::uint16_t>(each));
  return found;
}

half_patterns patterns_of(const halves& values) {
  half_patterns found = exact_patterns(values);
  std::ranges::replace_if(found, [](unsigned bits) { return (bits & 0x7fffU) > half_infinity; }, any_nan);
  return found;
}

halves every_half() {
  halves all;
  for (unsigned bits = 0; bits < 65536; ++bits) all.push_back(std::bit_cast<half>(static_cast<std::uint16_t>(bits)));
  return all;
}

/// Every half, every tie between two, the numbers beside those, and the extremes.
template <std::floating_point Real>
std::vector<Real> rounding_cases() {
  using limits = std::numeric_limits<Real>;
  std::vector<Real> cases{limits::max(), limits::infinity(), limits::quiet_NaN(), limits::min(), 65536, 1e5};
  for (unsigned bits = 0; bits < half_infinity; ++bits) {
    for (const double mark : {magnitude_of(bits), (magnitude_of(bits) + magnitude_of(bits + 1)) / 2}) {
      const auto exact = static_cast<Real>(mark);
      cases.insert(cases.end(), {exact, std::nextafter(exact, Real{0}), std::nextafter(exact, limits::max())});
    }
  }
  for (std::size_t i = cases.size(); i-- > 0;) cases.push_back(-cases[i]);
  return cases;
}

template <class T>
void expect_rounding(const std::vector<T>& cases) {
  half_patterns expected;
  for (const T each : cases) expected.push_back(nearest_pattern(static_cast<long double>(each)));
  EXPECT_SAME(patterns_of(halves(cases.begin(), cases.end())), expected) << "on the host";
  if constexpr (element<T>) {
    EXPECT_SAME(patterns_of(download(vector<half>(vector<T>(cases)))), expected) << "on the device";
  }
}

static_assert(sizeof(half) == 2 && std::is_trivial_v<half>);
static_assert(std::same_as<decltype(half() + half()), float> && std::same_as<decltype(half() * 0.5), double>);
static_assert(std::same_as<decltype(expr<half>() + expr<half>()), expr<float>>);
static_assert(std::same_as<decltype(-expr<half>()), expr<float>>);
static_assert(std::same_as<decltype(expr<half>() * 2), expr<float>>);
static_assert(std::same_as<decltype(expr<half>() * 0.5), expr<double>>);
static_assert(std::same_as<decltype(expr<half>() * float4()), expr<float4>>);
static_assert(half(1) < half(2) && half(0.0) == half(-0.0) && std::pair(half(1), 2) < std::pair(half(2), 1));
static_assert(++half(2048) == 2048 && (half(3) -= half(1)) == 2 && (half(3) *= 0.5) == 1.5 && (half(3) /= 4) == 0.75);

TEST(Half, Limits) {
  using limits = std::numeric_limits<half>;
  EXPECT_SAME(exact_patterns({limits::min(), limits::max(), limits::lowest(), limits::denorm_min(), limits::infinity(),
                              1 + limits::epsilon()}),
              half_patterns{0x400, 0x7bff, 0xfbff, 1, 0x7c00, 0x3c01});
  EXPECT_TRUE(std::isnan(limits::quiet_NaN()));
  EXPECT_TRUE(less(limits::infinity(), limits::quiet_NaN()));
  EXPECT_EQ(max(limits::max(), 1e6F), 1e6F);
}

TEST(Half, EveryPatternWidensExactly) {
  const halves all = every_half();
  const std::vector<float> on_host(all.begin(), all.end());
  for (const std::vector<float>& found : {on_host, download(vector<float>(vector<half>(all)))}) {
    ASSERT_EQ(found.size(), all.size());
    for (unsigned bits = 0; bits < 65536; ++bits) {
      const unsigned size = bits & 0x7fffU;
      ASSERT_EQ(std::isnan(found[bits]), size > half_infinity) << bits;
      if (size > half_infinity) continue;
      ASSERT_EQ(std::abs(found[bits]), size == half_infinity ? HUGE_VAL : magnitude_of(size)) << bits;
      ASSERT_EQ(std::signbit(found[bits]), bits != size) << bits;
    }
  }
}

TEST(Half, RoundsOnceAndTiesToEven) {
  expect_rounding(rounding_cases<float>());
  expect_rounding(rounding_cases<double>());
  expect_rounding(rounding_cases<long double>());
  std::vector<std::int64_t> integers = random_values<std::int64_t>(1000);
  for (std::int64_t each = -70'000; each <= 70'000; ++each) integers.push_back(each);
  expect_rounding(integers);
}

TEST(Half, ComputesAsFloatAndRoundsWhenAssigned) {
  const std::vector<float> drawn = random_between<float>(5000, -300, 300);
  const halves host(drawn.begin(), drawn.end());
  const vector<half> in(host);
  const auto formula = [](auto x, auto step) {
    using std::abs;
    using std::floor;
    auto sum = x;
    sum += step;
    sum *= 3;
    return (sum < x) + floor(abs(sum)) + (x - step);
  };
  std::vector<float> found(host.size()), expected;
  EXPECT_OK(transform(in, found, [&, first = read(in.begin())](auto x) { return formula(x, expr<half>(first)); }));
  for (const half each : host) expected.push_back(formula(each, host[0]));
  EXPECT_SAME(found, expected);
}

TEST(Half, MathematicsAndStatements) {
  const auto each = [](auto x) {
    expr<half> steps = half(0.5);
    for_(0, x, [&](auto /*turn*/) { ++steps; });
    return make<std::array<float, 9>>(sqrt(x), pow(x, half(2)), get<0>(frexp(x)), get<1>(modf(x / 3)), isnan(x) || !x,
                                      clamp(x, 1, 2), bit_cast<std::uint16_t>(x),
                                      bit_cast<half>(bit_cast<std::int16_t>(min(x, half(3)))), steps);
  };
  std::vector<std::array<float, 9>> found(1);
  EXPECT_OK(transform(halves{4}, found, each));
  const std::array<float, 9> expected{2, 16, 0.5, 1, 0, 2, 0x4400, 3, 4.5};
  for (std::size_t i = 0; i < expected.size(); ++i) EXPECT_FLOAT_EQ(found[0][i], expected[i]) << i;
}

// A sum that was kept in a half would stay at 2,048.
TEST(Half, SumsInFloat) {
  constexpr std::size_t n = 5001;
  const vector<half> ones(n, 1);
  const auto keys = views::constant(7, n);
  const std::vector<std::size_t> offsets{0, n};
  static_assert(std::same_as<decltype(reduce(ones)), future<float>>);
  EXPECT_EQ(value_of(reduce(ones)), 5001);
  EXPECT_EQ(value_of(reduce(views::filter(ones, _1 > 0))), 5001);
  EXPECT_EQ(value_of(accumulate(ones, half(0))), 2048);

  vector<half> out(n);
  const auto expect_sum = [&](const auto& call, std::ptrdiff_t at, half expected) {
    EXPECT_OK(call);
    EXPECT_EQ(value_of(read(out.begin() + at)), expected) << call.report().strategy;
    EXPECT_OK(copy(halves(n, 0), out));
  };
  expect_sum(inclusive_scan(ones, out), 4003, 4004);
  expect_sum(partial_sum(ones, out), 4003, 4004);
  expect_sum(exclusive_scan(ones, out), 4004, 4004);
  expect_sum(inclusive_scan_by_key(keys, ones, out), 4003, 4004);
  expect_sum(exclusive_scan_by_key(keys, ones, out), 4004, 4004);
  expect_sum(segmented_inclusive_scan(ones, offsets, out), 4003, 4004);
  expect_sum(reduce_by_key(keys, ones, discard, out), 0, 5000);
  expect_sum(segmented_reduce(ones, offsets, out), 0, 5000);
  expect_sum(reduce_axis(make_view(ones, n, 1), 0, make_view(out, 1)), 0, 5000);
  expect_sum(inclusive_scan_axis(make_view(ones, 2500, 2), 0, make_view(out, 2500, 2)), 4999, 2500);
}

TEST(Half, SortsStablyAsFloatDoes) {
  const halves all = every_half();
  halves host;
  for (const std::size_t pick : random_between<std::size_t>(100'000, 0, 65535)) host.push_back(all[pick]);
  for (std::size_t i = 0; i < 100; ++i) host[i * 7] = i % 2 == 0 ? 0.0 : -0.0;
  const auto nans_last = [](float a, float b) { return !std::isnan(a) && (std::isnan(b) || a < b); };
  for (const std::ptrdiff_t size : {700, 100'000}) {
    halves expected(host.begin(), host.begin() + size);
    vector<half> rising(expected), falling(expected);
    EXPECT_EQ(value_of(max_element(rising)) - rising.begin(),
              std::ranges::max_element(expected, nans_last) - expected.begin());
    EXPECT_EQ(value_of(min_element(rising)) - rising.begin(),
              std::ranges::min_element(expected, nans_last) - expected.begin());
    const auto sorted = stable_sort(rising);
    EXPECT_FIRST_CHOICE(sorted);
    EXPECT_TRUE(sorted.report().strategy.starts_with("radix sort")) << sorted.report().strategy;
    std::ranges::stable_sort(expected, nans_last);
    EXPECT_SAME(exact_patterns(download(rising)), exact_patterns(expected));
    EXPECT_FIRST_CHOICE(stable_sort(falling, greater));
    std::ranges::stable_sort(expected, [&](half a, half b) { return nans_last(b, a); });
    EXPECT_SAME(exact_patterns(download(falling)), exact_patterns(expected));
  }
}

TEST(Half, ComparesByValue) {
  const half nan = std::numeric_limits<half>::quiet_NaN();
  vector<half> values{nan, nan, -0.0, 0.0, 0.1, 0.1, 3};
  EXPECT_EQ(value_of(find(values, half(0))) - values.begin(), 2);
  std::vector<int> counts(2);
  EXPECT_OK(histogram(values, counts, half(0), half(4)));
  EXPECT_SAME(counts, std::vector{4, 1});
  EXPECT_OK(histogram(views::filter(values, _1 != 0), halves{0, 0.1, 3}, counts));
  EXPECT_SAME(counts, std::vector{0, 2});
  EXPECT_ERROR(histogram(values, counts, half(4), half(0)), errc::invalid_argument, "lower bound");
  EXPECT_SAME(patterns_of(download(values.begin(), unique(values))), patterns_of({nan, nan, -0.0, 0.1, 3}));
}

TEST(Half, IotaRoundsEachNumberOnce) {
  halves found(3000), expected;
  EXPECT_OK(iota(found, half(0.5)));
  for (int i = 0; i < 3000; ++i) expected.emplace_back(i + 0.5);
  EXPECT_SAME(found, expected);
}

TEST(Half, InAggregatesAndOpenCLC) {
  const vector<weighted> in{{1, 0.25, {1, 2, 3}}, {2, -8, {4, 5, 6}}};
  const half scale = 0.5;
  VOLLEY_CLOSURE(float, weigh, (weighted item, float more), (scale),
                 { return vl_half_to_float(item.weight) * scale + more; });
  std::vector<std::tuple<weighted, std::pair<half, int>>> found(2);
  EXPECT_OK(transform(in, found, [&](auto item) {
    item[&weighted::colour][1] += item[&weighted::weight];
    return std::tuple(item, std::pair(weigh(item, item[&weighted::colour][2]), item[&weighted::colour][0]));
  }));
  EXPECT_TRUE(found[0] == std::tuple(weighted{1, 0.25, {1, 2.25, 3}}, std::pair<half, int>(3.125, 1)));
  EXPECT_TRUE(found[1] == std::tuple(weighted{2, -8, {4, -3, 6}}, std::pair<half, int>(2, 4)));
}

TEST(Half, InTheUsersKernel) {
  const vector<half> in{1.5, -2};
  vector<float> out(2);
  const kernel widen(
      "kernel void widen(const global half* in, global float* out) {"
      "  out[get_global_id(0)] = vload_half(get_global_id(0), in); }",
      "widen");
  EXPECT_OK(launch(widen, grid(2), volley::in(in), volley::out(out)));
  EXPECT_SAME(download(out), std::vector<float>{1.5, -2});
}

TEST(Half, FiltersComputeInFloat) {
  const halves pixels{0, 0, 0, 0, 0, 1000, 0, 0, 0, 0, 0};
  const image2d<half> row(pixels, {.width = 11, .height = 1});
  halves blurred(11), doubled(22);
  EXPECT_OK(gaussian_blur(row, make_view(blurred, 1, 11), 1.0));
  // The bell's weights are 0.398943, 0.241971, 0.053991, 0.004432 and 0.000134.
  EXPECT_SAME(blurred, halves{0, 0.13383, 4.4319, 53.991, 241.971, 398.943, 241.971, 53.991, 4.4319, 0.13383, 0});
  EXPECT_OK(resize(row, make_view(doubled, 1, 22), filter::linear));
  EXPECT_SAME(halves(doubled.begin() + 8, doubled.begin() + 14), halves{0, 250, 750, 750, 250, 0});
}

TEST(Half, InAChain) {
  vector<half> values(3001, 1);
  const auto step = record<half>([&](future<half> factor) {
    transform(values, values, _1 * factor + half(0x1p-12));
    return when_all(reduce(values), reduce(values, half(0), max));
  });
  EXPECT_TRUE(value_of(step(half(3))) == std::tuple(9003.0F, half(3)));
}

}  // namespace
}  // namespace volley::test
