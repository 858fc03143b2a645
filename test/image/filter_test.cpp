#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "image/filter_support.hpp"

namespace volley::test {
namespace {

auto weights(auto... extents) { return make_view(pattern((extents * ...), 3, 7, -2), extents...); }

void expect_by_border(const scipy::table& expected, const std::function<future<void>(vector<float>&, border)>& run) {
  for (std::size_t row = 0; row < expected.size(); ++row) {
    SCOPED_TRACE(row);
    vector<float> out(expected[row].size());
    EXPECT_FIRST_CHOICE(run(out, borders()[row]));
    expect_close(download(out), expected[row]);
  }
}

TEST(Filter, AgreesWithScipy) {
  expect_by_border(scipy::convolve_3x4_by_2x3,
                   [](auto& out, auto edges) { return convolve(pixels(3, 4), out, weights(2, 3), edges); });
  expect_by_border(scipy::correlate_3x4_by_2x3,
                   [](auto& out, auto edges) { return correlate(pixels(3, 4), out, weights(2, 3), edges); });
  expect_by_border(scipy::correlate_1x1_by_3x4,
                   [](auto& out, auto edges) { return correlate(pixels(1, 1), out, weights(3, 4), edges); });
  expect_by_border(scipy::convolve_2x3_by_7x8,
                   [](auto& out, auto edges) { return convolve(pixels(2, 3), out, weights(7, 8), edges); });
  expect_by_border(scipy::convolve_2x3x2_by_2x3x4,
                   [](auto& out, auto edges) { return convolve(pixels(2, 3, 2), out, weights(2, 3, 4), edges); });
  expect_by_border(scipy::gaussian_3x4_by_1_3,
                   [](auto& out, auto edges) { return gaussian_blur(pixels(3, 4), out, 1.3, edges); });
  expect_by_border(scipy::gaussian_2x3x2_by_0_7,
                   [](auto& out, auto edges) { return gaussian_blur(pixels(2, 3, 2), out, 0.7, edges); });
  const auto largest = [](auto w) {
    auto most = w(0, 0);
    for (int i = 0; i < 9; ++i) most = max(most, w(i / 3 - 1, i % 3 - 1));
    return most;
  };
  expect_by_border(scipy::maximum_3x4_radius_1,
                   [&](auto& out, auto edges) { return stencil(pixels(3, 4), out, 1, largest, edges); });
}

TEST(Resize, AgreesWithScipy) {
  const auto expect = [](const scipy::table& expected, const auto& in, auto... extents) {
    for (const filter kind : {filter::nearest, filter::linear}) {
      vector<float> out(expected[0].size());
      EXPECT_FIRST_CHOICE(resize(in, make_view(out, extents...), kind));
      expect_close(download(out), expected[kind == filter::linear ? 1 : 0]);
    }
  };
  expect(scipy::resize_3x4_to_5x7, pixels(3, 4), 5, 7);
  expect(scipy::resize_5x7_to_3x3, pixels(5, 7), 3, 3);
  expect(scipy::resize_1x1_to_2x3, pixels(1, 1), 2, 3);
  expect(scipy::resize_3x3x2_to_1x5x4, pixels(3, 3, 2), 1, 5, 4);
  EXPECT_ERROR(resize(pixels(0, 2), pixels(2, 2), filter::nearest), errc::invalid_argument, "0 x 2");
}

/// A correlation by host loops, with clamped borders. `taps` are depth, height and width.
floats correlated(const floats& in, std::array<int, 3> size, const floats& factors, std::array<int, 3> taps) {
  floats out(in.size());
  for (int i = 0; i < size[0] * size[1] * size[2]; ++i) {
    for (int k = 0; k < taps[0] * taps[1] * taps[2]; ++k) {
      const int z = std::clamp(i / size[2] / size[1] + k / taps[2] / taps[1] - taps[0] / 2, 0, size[0] - 1);
      const int y = std::clamp(i / size[2] % size[1] + k / taps[2] % taps[1] - taps[1] / 2, 0, size[1] - 1);
      const int x = std::clamp(i % size[2] + k % taps[2] - taps[2] / 2, 0, size[2] - 1);
      out[i] += factors[k] * in[(z * size[1] + y) * size[2] + x];
    }
  }
  return out;
}

TEST(Filter, AcrossTilesAndPieces) {
  for (const std::array<int, 3> size : {std::array{1, 70, 131}, {1, 3, 4200}, {11, 9, 70}}) {
    const view<float, 3> in = pixels(size[0], size[1], size[2]);
    vector<float> out(in.size());
    for (const std::array<int, 3> taps : {std::array{1, 5, 5}, {2, 3, 4}, {4, 1, 2}}) {
      const view<float, 3> factors = weights(taps[0], taps[1], taps[2]);
      EXPECT_FIRST_CHOICE(correlate(in, out, factors));
      EXPECT_SAME(download(out), correlated(download(in), size, download(factors), taps));
    }
    const floats on_host = download(weights(25));
    EXPECT_FIRST_CHOICE(convolve(in, out, make_view(on_host, 1, 5, 5)));
    EXPECT_SAME(download(out), correlated(download(in), size, {on_host.rbegin(), on_host.rend()}, {1, 5, 5}));
    EXPECT_FIRST_CHOICE(stencil(in, out, 1, [](auto w) { return w(-1, 0, 0) + 2 * w(0, 0, 1) - w(1, -1, -1); }));
    floats factors(27);
    factors[4] = 1, factors[14] = 2, factors[18] = -1;
    EXPECT_SAME(download(out), correlated(download(in), size, factors, {3, 3, 3}));
  }
}

TEST(Filter, ABlurOfLongRowsIsTheOuterProductOfItsWeights) {
  floats bell, factors;
  for (int i = -4; i <= 4; ++i) bell.push_back(std::exp(static_cast<float>(-i * i) / 2) / 2.5066208F);
  for (std::size_t i = 0; i < 81; ++i) factors.push_back(bell[i / 9] * bell[i % 9]);
  const view<float, 2> in = pixels(12, 4200);
  const floats expected = correlated(download(in), {1, 12, 4200}, factors, {1, 9, 9});
  EXPECT_OK(gaussian_blur(in, in, 1));
  expect_close(download(in), {expected.begin(), expected.end()});
}

TEST(Filter, InPlaceOnAPitchedView) {
  const view<float, 2> all = pixels(33, 11);
  const view<float, 2> window = all.sub(1, 1, 9);
  const floats before = download(all);
  const floats gradient = correlated(download(window), {1, 33, 9}, {-1, 0, 1}, {1, 3, 1});
  const double upwards[3][1] = {{1}, {0}, {-1}};
  {
    // Also shows that weights on the stack are copied without a wait.
    const hold held(default_queue());
    convolve(window, window, upwards);
  }
  floats expected = before;
  for (std::size_t i = 0; i < gradient.size(); ++i) expected[i / 9 * 11 + 1 + i % 9] = gradient[i];
  EXPECT_SAME(download(all), expected);
}

TEST(Filter, AWeightOfZeroSpreadsNoNan) {
  float rows[5][5] = {};
  rows[2][2] = std::numeric_limits<float>::quiet_NaN();
  const float cross[3][3] = {{0, 1, 0}, {1, 0, 1}, {0, 1, 0}};
  image2d<float> out({.width = 5, .height = 5});
  EXPECT_OK(correlate(image2d<float>(rows), out, cross));
  EXPECT_EQ(std::ranges::count_if(download(out), [](float x) { return std::isnan(x); }), 4);
}

TEST(Filter, IntegerPixelsRoundAndSaturate) {
  const uchar4 rows[1][2] = {{{1, 3, 200, 0}, {0, 0, 0, 9}}};
  const float factors[1][2] = {{1.5F, -1}};
  image2d<uchar4> out({.width = 2, .height = 1});
  EXPECT_FIRST_CHOICE(correlate(image2d<uchar4>(rows), out, factors, border::constant(0)));
  EXPECT_TRUE((download(out) == std::vector<uchar4>{{0, 0, 0, 0}, {2, 4, 255, 0}}));

  const int large[1][2] = {{2'000'000'001, -2'000'000'001}};
  ints sums(2);
  EXPECT_OK(correlate(make_view(large), sums, factors));
  EXPECT_SAME(sums, ints{1'000'000'000, std::numeric_limits<int>::max()});
  std::vector<std::int16_t> narrow(2);
  EXPECT_OK(correlate(pixels(1, 2), narrow, factors));
  EXPECT_SAME(narrow, std::vector<std::int16_t>{-2, -8});
}

TEST(Filter, HostImagesThatDoNotFitGoInBands) {
  const command_queue small = queue_apart();
  small.context().set_memory_limit(64 << 10);
  const floats host = random_values<float>(std::size_t{301} * 100);
  const auto expect_same_in_bands = [&](auto filter, auto... extents) {
    floats whole(host.size()), banded(host.size()), in_place = host;
    EXPECT_FIRST_CHOICE(filter(make_view(host, extents...), whole, default_queue()));
    const future<void> call = filter(make_view(host, extents...), banded, small);
    EXPECT_OK(call);
    EXPECT_THAT(call.report().strategy, testing::HasSubstr("streamed"));
    EXPECT_SAME(banded, whole);
    EXPECT_OK(filter(make_view(in_place, extents...), in_place, small));
    EXPECT_SAME(in_place, whole);
  };
  const floats factors = download(weights(4, 3));
  for (const border& edges : borders()) {
    const auto filter = [&](auto in, auto& out, auto queue) {
      return convolve(in, out, make_view(factors, 4, 3), edges, queue);
    };
    expect_same_in_bands(filter, 301, 100);
  }
  expect_same_in_bands([](auto in, auto& out, auto queue) { return gaussian_blur(in, out, 0.7, border::wrap, queue); },
                       301, 10, 10);
  const auto slant = [](auto w) { return w(-1, 0, 0) + 2 * w(0, 0, 1) - w(1, -1, -1); };
  expect_same_in_bands([&](auto in, auto& out, auto queue) { return stencil(in, out, 1, slant, queue); }, 301, 10, 10);
  EXPECT_LE(small.context().memory_stats().peak, 64U << 10U);

  floats out(host.size());
  EXPECT_ERROR(gaussian_blur(make_view(host, 2, 15050), out, 1, small), errc::out_of_memory);
}

TEST(Filter, Mistakes) {
  const view<float, 2> in = pixels(3, 4);
  vector<float> out(12);
  EXPECT_ERROR(gaussian_blur(in, pixels(4, 3), 1), errc::invalid_argument, "4 x 3 (height x width), and must be 3 x 4");
  EXPECT_ERROR(gaussian_blur(in, out, -1), errc::invalid_argument, "sigma");
  EXPECT_ERROR(gaussian_blur(in, out, NAN), errc::invalid_argument, "sigma");
  EXPECT_ERROR(gaussian_blur(pixels(1, 1, 3, 4), out, 1), errc::invalid_argument, "up to 3 axes");
  EXPECT_ERROR(convolve(in, out, weights(3)), errc::invalid_argument, "weights of 3 elements");
  EXPECT_ERROR(convolve(in, out, weights(0, 3)), errc::invalid_argument, "0 x 3");
  EXPECT_ERROR(stencil(in, out, 1, [](auto w) { return w(0, 2); }), errc::out_of_range,
               "offset 2 is beyond the radius");
  EXPECT_ERROR(stencil(in, out, 1, [](auto w) { return w(0); }), errc::invalid_argument, "1 offsets");
  EXPECT_ERROR(stencil(in, out, -1, [](auto w) { return w(0, 0); }), errc::invalid_argument, "radius");
  EXPECT_OK(gaussian_blur(in, out, 0));
  EXPECT_SAME(download(out), download(in));
}

}  // namespace
}  // namespace volley::test
