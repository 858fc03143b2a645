#include <random>

#include "image/filter_support.hpp"

namespace volley::test {
namespace {

using rgb = std::array<std::uint8_t, 3>;

TEST(Blur, AgreesWithScipyBesideTheEdgesOfTiles) {
  const auto by = [](auto sigma) {
    return [=](auto in, auto& out, std::size_t rule) { return gaussian_blur(in, out, sigma, borders()[rule]); };
  };
  expect_digests<float>(scipy::gaussian_by_2, 5e-7, by(2));
  expect_digests<float>(scipy::gaussian_by_2_0_1, 5e-7, by(std::array{2.0, 0.0, 1.0}), {0, 1, 2});
  expect_digests<float>(scipy::gaussian_by_2_1_0, 5e-7, by(std::array{2, 1, 0}), {0, 1, 2});
  expect_digests<float>(scipy::gaussian_by_400, 5e-6, by(400.0F));
}

TEST(Blur, AgreesWithHostLoopsOnRandomShapes) {
  std::mt19937 random(19);
  const auto one_of = [&]<class T>(std::initializer_list<T> values) {
    return values.begin()[random() % values.size()];
  };
  for (std::size_t round = 0; round < 40; ++round) {
    const shape_list shape{one_of({1UL, 1UL, 2UL, 5UL}), one_of({1UL, 7UL, 16UL, 35UL}),
                           one_of({1UL, 9UL, 64UL, 209UL, 257UL})};
    std::array<double, 3> sigmas{};
    for (double& sigma : sigmas) sigma = one_of({0.0, 0.3, 1.0, 2.1, 5.0, 17.0});
    SCOPED_TRACE(testing::PrintToString(std::tuple(shape, sigmas, round % 4)));
    const floats host = random_between<float>(size_of(shape), -20, 20, round);
    vector<float> out(host.size());
    const auto in = make_view(vector<float>(host), shape[0], shape[1], shape[2]);
    EXPECT_FIRST_CHOICE(gaussian_blur(in, out, sigmas, borders()[round % 4]));
    expect_close(download(out), blurred(as_doubles(host), shape, {sigmas.begin(), sigmas.end()}, round % 4));
  }
}

TEST(Blur, WeightsWiderThanTheImageKeepTheirDigits) {
  if (error_of(fill(vector<double>(1), 0.0)) == errc::unsupported) GTEST_SKIP() << "the device has no double";
  const doubles host = random_between<double>(7, 0, 1);
  for (const double sigma : {1.7, 9.0, 60.0, 130.0, 5000.0}) {
    for (std::size_t rule = 0; rule < 4; ++rule) {
      doubles out(host.size());
      EXPECT_OK(gaussian_blur(host, out, sigma, borders()[rule]));
      EXPECT_THAT(out, testing::Pointwise(testing::DoubleNear(1e-10), blurred(host, {7}, {sigma}, rule)));
    }
  }
}

TEST(Blur, ANanSpreadsNoFurtherThanFourSigma) {
  floats host(std::size_t{40} * 300);
  host[20 * 300 + 150] = NAN;
  EXPECT_OK(gaussian_blur(make_view(host, 40, 300), host, 1.25));
  EXPECT_EQ(std::ranges::count_if(host, [](float x) { return std::isnan(x); }), 11 * 11);
}

TEST(Blur, ANewSigmaOrSizeCompilesNothing) {
  const auto blur = [](std::size_t rows, std::size_t columns, double sigma) {
    EXPECT_OK(gaussian_blur(pixels(rows, columns), vector<float>(rows * columns), sigma));
  };
  blur(100, 300, 2);
  const call_counter<clBuildProgram> builds;
  blur(301, 203, 0.6);
  blur(99, 1000, 5);
  EXPECT_EQ(builds.count(), 0);
}

/// The channels of some pixels, one after the other.
template <class Pixel>
doubles samples_of(const std::vector<Pixel>& image, std::size_t channels) {
  doubles samples;
  for (const Pixel& pixel : image) {
    for (std::size_t lane = 0; lane < channels; ++lane) samples.push_back(pixel[lane]);
  }
  return samples;
}

template <class Pixel>
std::vector<Pixel> random_pixels(std::size_t size, std::size_t channels) {
  std::mt19937 random(3);
  std::vector<Pixel> image(size);
  for (Pixel& pixel : image) {
    for (std::size_t lane = 0; lane < channels; ++lane) pixel[lane] = static_cast<std::uint8_t>(random());
  }
  return image;
}

auto is_rounded(const doubles& exact) { return testing::Pointwise(testing::DoubleNear(0.501), exact); }

template <class Pixel>
void expect_each_channel_alone(std::size_t channels, const shape_list& widths, const shape_list& rules) {
  for (const std::size_t width : widths) {
    const auto host = random_pixels<Pixel>(19 * width, channels);
    const image2d<Pixel> in(host, {.width = width, .height = 19});
    image2d<Pixel> out(in.extents());
    for (const std::size_t rule : rules) {
      EXPECT_FIRST_CHOICE(gaussian_blur(in, out, 2, borders()[rule]));
      EXPECT_THAT(samples_of(download(out), channels),
                  is_rounded(blurred(samples_of(host, channels), {19, width, channels}, {2, 2}, rule)));
    }
  }
}

TEST(Channels, EachIsBlurredAlone) {
  expect_each_channel_alone<rgb>(3, {5, 193}, {0, 1, 2});
  expect_each_channel_alone<uchar3>(3, {193}, {3});
  expect_each_channel_alone<std::array<float, 5>>(5, {81}, {1});
}

TEST(Channels, OfPartsOfImagesInHostMemoryAndInBands) {
  const command_queue small = queue_apart();
  small.context().set_memory_limit(96 << 10);
  const auto host = random_pixels<rgb>(std::size_t{400} * 90, 3);
  const auto window = [](auto& memory) { return make_view(memory, 400, 90).sub(0, 1, 398).sub(1, 3, 80); };
  const doubles expected = blurred(samples_of(download(window(host)), 3), {398, 80, 3}, {1, 1}, 2);
  std::vector<rgb> whole = host, banded = host;
  EXPECT_FIRST_CHOICE(gaussian_blur(window(whole), window(whole), 1, border::wrap));
  EXPECT_THAT(samples_of(download(window(whole)), 3), is_rounded(expected));
  EXPECT_EQ(whole[92], host[92]);
  const future<void> call = gaussian_blur(window(host), window(banded), 1, border::wrap, small);
  EXPECT_OK(call);
  EXPECT_THAT(call.report().strategy, testing::HasSubstr("streamed"));
  EXPECT_SAME(banded, whole);
}

TEST(Channels, OfALazyRangeAndOfAnImageObject) {
  const auto host = random_pixels<uchar4>(std::size_t{9} * 70, 4);
  const vector<uchar4> memory(host);
  image2d<uchar4> out({.width = 70, .height = 9}, storage::image);
  EXPECT_OK(gaussian_blur(make_view(views::reverse(memory), 9, 70), out, 1));
  EXPECT_THAT(samples_of(download(out), 4),
              is_rounded(blurred(samples_of(std::vector(host.rbegin(), host.rend()), 4), {9, 70, 4}, {1, 1}, 0)));
}

TEST(Channels, InACorrelationWithABorderOfTheirOwn) {
  const std::size_t width = 131;
  const auto host = random_pixels<rgb>(6 * width, 3);
  const rgb outside{1, 20, 200};
  const float from_top_left[3][5] = {{1}};
  std::vector<rgb> moved(host.size()), expected(host.size(), outside);
  for (std::size_t i = width; i < host.size(); ++i) expected[i] = i % width < 2 ? outside : host[i - width - 2];
  EXPECT_FIRST_CHOICE(correlate(make_view(host, 6, width), moved, from_top_left, border::constant(outside)));
  EXPECT_SAME(moved, expected);
  for (std::size_t i = 0; i < host.size(); ++i) expected[i] = host[(i / width + 1) % 6 * width + (i + 2) % width];
  EXPECT_FIRST_CHOICE(convolve(make_view(host, 6, width), moved, from_top_left, border::wrap));
  EXPECT_SAME(moved, expected);
  EXPECT_OK(maximum_filter(make_view(host, 6, width), moved, 1, border::constant(rgb{255, 0, 254})));
  EXPECT_TRUE(moved[0][0] == 255 && moved[0][2] >= 254);
  EXPECT_EQ(moved[0][1], std::max({host[0][1], host[1][1], host[width][1], host[width + 1][1]}));
}

TEST(Blur, Mistakes) {
  vector<float> out(12);
  EXPECT_ERROR(gaussian_blur(pixels(3, 4), out, std::array{1.0, 1.0, 0.0}), errc::invalid_argument,
               "one for each axis, and got 3");
  EXPECT_ERROR(gaussian_blur(pixels(3, 4), out, std::array{1.0, -1.0}), errc::invalid_argument, "sigma must be from 0");
  const image2d<rgb> colour({.width = 4, .height = 3});
  EXPECT_ERROR(gaussian_blur(colour, out, 1), errc::invalid_argument, "3 channels, and the output's 1");
  EXPECT_OK(gaussian_blur(pixels(0, 4), vector<float>(), 1));
}

}  // namespace
}  // namespace volley::test
