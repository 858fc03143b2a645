#include "image/filter_support.hpp"

namespace volley::test {
namespace {

using mask = std::vector<std::uint8_t>;

/// By flooding each region from its first pixel.
ints flooded(const mask& image, const shape_list& shape) {
  ints labels(image.size());
  int regions = 0;
  for (std::size_t first = 0; first < image.size(); ++first) {
    if (image[first] == 0 || labels[first] != 0) continue;
    labels[first] = ++regions;
    for (shape_list open{first}; !open.empty();) {
      const std::size_t at = open.back();
      open.pop_back();
      for (std::size_t axis = shape.size(), stride = 1; axis-- > 0; stride *= shape[axis]) {
        const std::size_t along = at / stride % shape[axis];
        for (const std::size_t next : {along > 0 ? at - stride : at, along + 1 < shape[axis] ? at + stride : at}) {
          if (image[next] != 0 && std::exchange(labels[next], regions) == 0) open.push_back(next);
        }
      }
    }
  }
  return labels;
}

void expect_as_flooded(const mask& image, const shape_list& shape) {
  SCOPED_TRACE(testing::PrintToString(shape));
  const ints expected = flooded(image, shape);
  vector<int> out(image.size(), -1);
  const future<std::size_t> regions =
      with_view(vector<std::uint8_t>(image), shape, [&](auto in) { return label(in, out); });
  EXPECT_FIRST_CHOICE(regions);
  EXPECT_EQ(value_of(regions), static_cast<std::size_t>(std::ranges::max(expected)));
  EXPECT_SAME(download(out), expected);
  if (image.size() > 100'000) {
    EXPECT_LE(regions.report().scratch_bytes, 4 * image.size());
  }
}

TEST(Label, AgreesWithScipy) {
  expect_digests<std::uint8_t, int>(scipy::labels, 0, [](auto in, auto& out, std::size_t column) {
    vector<std::uint8_t> is_below(in.size());
    transform(in, is_below, _1 < std::array{60, 110, 150, 200}[column]);
    return in.rank == 2 ? label(make_view(is_below, in.extent(0), in.extent(1)), out)
                        : label(make_view(is_below, in.extent(0), in.extent(1), in.extent(2)), out);
  });
}

TEST(Label, AgreesWithAFloodOnNoiseOfAnyShape) {
  std::uint64_t seed = 0;
  for (const shape_list& shape : std::vector<shape_list>{{1, 1},
                                                         {1, 70},
                                                         {70, 1},
                                                         {99, 2},
                                                         {50'001, 3},
                                                         {40, 5},
                                                         {31, 64},
                                                         {1, 150'000},
                                                         {377, 419},
                                                         {9, 1, 7},
                                                         {30, 2, 2},
                                                         {3, 3, 3},
                                                         {2, 300, 301},
                                                         {50, 51, 53}}) {
    for (const int most : {1, 2, 30})
      expect_as_flooded(random_between<std::uint8_t>(size_of(shape), 0, most, ++seed), shape);
  }
}

TEST(Label, SpiralsCombsAndChequerboards) {
  const std::size_t side = 403;
  const auto expect = [&](auto is_set) {
    mask image(side * side);
    for (std::size_t i = 0; i < image.size(); ++i) image[i] = is_set(i / side, i % side) ? 1 : 0;
    expect_as_flooded(image, {side, side});
  };
  expect([&](std::size_t y, std::size_t x) {
    const std::size_t ring = std::min({y, x, side - 1 - y, side - 1 - x});
    return (ring % 2 == 0) != (x == ring && y == ring + 1);
  });
  expect([&](std::size_t y, std::size_t x) { return x % 2 == 0 || y == side - 1; });
  expect([](std::size_t y, std::size_t x) { return (x + y) % 2 == 0; });
  expect([](std::size_t, std::size_t) { return false; });
  expect([](std::size_t, std::size_t) { return true; });
}

TEST(Label, InPlaceOnATransposedViewOfHostMemory) {
  std::vector<std::int16_t> image{7, 0, -1, 0, 0, 9, 3, 0, 0};
  const auto turned = make_view(image, 3, 3).transposed();
  EXPECT_EQ(value_of(label(turned, turned)), 3U);
  EXPECT_SAME(image, std::vector<std::int16_t>{1, 0, 3, 0, 0, 3, 2, 0, 0});
  ints labels(5);
  EXPECT_EQ(value_of(label(floats{0.5F, -0.0F, NAN, 1, 0}, labels)), 2U);
  EXPECT_SAME(labels, ints{1, 0, 2, 2, 0});
}

TEST(Label, Mistakes) {
  const auto dots = [](int many) { return views::transform(views::iota(0, 2 * many), _1 % 2); };
  vector<std::int8_t> fits(254), overflows(256);
  EXPECT_EQ(value_of(label(dots(127), fits)), 127U);
  EXPECT_ERROR(label(dots(128), overflows), errc::out_of_range,
               "128 regions, and the output's type only counts to 127");
  EXPECT_TRUE(error_of(reduce(overflows)));

  vector<int> out(12);
  EXPECT_ERROR(label(pixels(3, 4), make_view(out, 4, 3)), errc::invalid_argument, "must be 3 x 4");
  EXPECT_ERROR(label(pixels(1, 1, 3, 4), out), errc::invalid_argument, "up to 3 axes");
  EXPECT_ERROR(label(pixels(4).broadcast(0, 1U << 30U), out), errc::invalid_argument);
  EXPECT_EQ(value_of(label(pixels(0, 4), vector<int>())), 0U);
}

TEST(Label, APipelineCanBeRecorded) {
  using rgb = std::array<std::uint8_t, 3>;
  const extent2d size{.width = 70, .height = 20};
  image2d<rgb> photo(size);
  image2d<int> labels(size);
  auto count_bars = record<>([&] {
    image2d<rgb> smooth(size), calm(size);
    image2d<std::uint8_t> bright(size), opened(size);
    median_filter(photo, calm, 1);
    gaussian_blur(calm, smooth, std::array{1.0, 0.5});
    tabulate(bright, [all = smooth.view()](auto p) {
      return sample(all, filter::linear, border::clamp, p.y, p.x + 0.25F)[1] > 100;
    });
    minimum_filter(bright, opened, 1);
    maximum_filter(opened, bright, 1);
    return label(bright, labels);
  });
  ASSERT_OK(count_bars);
  for (const std::size_t width : {7, 35, 5}) {
    std::vector<rgb> bars(photo.size());
    for (std::size_t i = 0; i < bars.size(); ++i) bars[i][1] = i % 70 / width % 2 == 0 ? 200 : 0;
    copy(bars, photo);
    EXPECT_EQ(value_of(count_bars()), 35 / width);
    EXPECT_EQ(download(labels)[70 + 68 - width], static_cast<int>(35 / width));
  }
}

}  // namespace
}  // namespace volley::test
