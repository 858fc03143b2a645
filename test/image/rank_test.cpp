#include <cstring>
#include <random>

#include "image/filter_support.hpp"

namespace volley::test {
namespace {

auto with_radius(auto filter, int radius) {
  return [=](auto in, auto& out, std::size_t rule) { return filter(in, out, radius, borders()[rule]); };
}

TEST(Median, AgreesWithScipy) {
  expect_digests<float>(scipy::median_radius_1, 0, with_radius(median_filter, 1), {0, 3});
  expect_digests<std::uint8_t>(scipy::median_radius_2, 0, with_radius(median_filter, 2), {1});
  expect_digests<std::int16_t>(scipy::median_radius_4, 0, with_radius(median_filter, 4), {2});
  expect_digests<std::uint8_t>(scipy::median_of_volumes, 0, with_radius(median_filter, 1), {0});
}

/// Of an image of `rows` x `columns` x `channels`, with reflecting borders.
doubles medians(const doubles& in, const shape_list& shape, std::ptrdiff_t radius) {
  doubles out;
  for (std::size_t i = 0; i < in.size(); ++i) {
    const auto y = static_cast<std::ptrdiff_t>(i / shape[2] / shape[1]);
    const auto x = static_cast<std::ptrdiff_t>(i / shape[2] % shape[1]);
    doubles box;
    for (std::ptrdiff_t row = y - radius; row <= y + radius; ++row) {
      for (std::ptrdiff_t column = x - radius; column <= x + radius; ++column)
        box.push_back(
            in[(source_of(row, shape[0], 1) * shape[1] + source_of(column, shape[1], 1)) * shape[2] + i % shape[2]]);
    }
    std::ranges::sort(box);
    out.push_back(box[box.size() / 2]);
  }
  return out;
}

TEST(Median, OfEachChannelOfSignedNumbersInPlace) {
  using pixel = std::array<float, 3>;
  const floats host = random_values<float>(std::size_t{9} * 67 * 3);
  for (const int radius : {0, 3, 11}) {
    std::vector<pixel> image(host.size() / 3);
    for (std::size_t i = 0; i < host.size(); ++i) image[i / 3][i % 3] = host[i];
    image2d<pixel> both(image, {.width = 67, .height = 9});
    EXPECT_OK(median_filter(both, both, radius, border::reflect));
    doubles found;
    for (const pixel& each : download(both)) found.insert(found.end(), each.begin(), each.end());
    EXPECT_SAME(found, medians(as_doubles(host), {9, 67, 3}, radius));
  }
}

TEST(Extremes, AgreeWithScipyBesideTheEdgesOfTiles) {
  expect_digests<std::uint8_t>(scipy::minimum_radius_1, 0, with_radius(minimum_filter, 1), {0, 1, 2});
  expect_digests<std::uint8_t>(scipy::maximum_radius_9, 0, with_radius(maximum_filter, 9), {0, 1, 2});
}

TEST(Extremes, AgreeWithHostLoopsAtAnyRadius) {
  const std::pair<shape_list, std::size_t> cases[] = {
      {{1, 40, 300}, 0},  {{1, 40, 300}, 7},  {{1, 40, 300}, 8},    {{1, 33, 530}, 31}, {{1, 150, 70}, 63},
      {{1, 150, 70}, 64}, {{1, 3, 700}, 199}, {{1, 1, 4500}, 1100}, {{3, 5, 80}, 600},  {{20, 21, 22}, 2}};
  std::size_t round = 0;
  for (const auto& [shape, radius] : cases) {
    for (const bool takes_greatest : {false, true}) {
      ++round;
      const std::size_t rule = (round + round / 4) % 4;
      SCOPED_TRACE(testing::PrintToString(std::tuple(shape, radius, takes_greatest, rule)));
      const ints host = random_values<int>(size_of(shape), round);
      doubles expected = as_doubles(host);
      // A constant above and below a single row would hide all else.
      const std::size_t first_axis = shape[1] == 1 ? 2 : shape[0] == 1 ? 1 : 0;
      for (std::size_t axis = first_axis; axis < 3; ++axis) {
        expected = along_axis(expected, shape, axis, radius, rule, [&](const doubles& window) {
          return takes_greatest ? std::ranges::max(window) : std::ranges::min(window);
        });
      }
      const vector<int> in(host);
      vector<int> out(host.size());
      const auto filter = [&](const auto& image) {
        return takes_greatest ? maximum_filter(image, out, radius, borders()[rule])
                              : minimum_filter(image, out, radius, borders()[rule]);
      };
      EXPECT_FIRST_CHOICE(first_axis == 2 ? filter(in)
                                          : with_view(in, {shape.begin() + (first_axis == 1), shape.end()}, filter));
      EXPECT_SAME(as_doubles(download(out)), expected);
    }
  }
}

// A GPU takes these four at a time, if the rows are aligned.
TEST(Extremes, OfBytesInWholeWords) {
  const auto expect_right = [](auto sample, const shape_list& shape, std::size_t radius, std::size_t rule,
                               bool is_max) {
    using byte = decltype(sample);
    SCOPED_TRACE(testing::PrintToString(std::tuple(shape, radius, rule, is_max)));
    const ints noise = random_values<int>(size_of(shape));
    const std::vector<byte> host(noise.begin(), noise.end());
    doubles expected = as_doubles(host);
    for (const std::size_t axis : {0, 1}) {
      expected = along_axis(expected, shape, axis, radius, rule, [&](const doubles& window) {
        return is_max ? std::ranges::max(window) : std::ranges::min(window);
      });
    }
    const auto filter = [&](const auto& in, const auto& out) {
      EXPECT_FIRST_CHOICE(is_max ? maximum_filter(in, out, radius, borders()[rule])
                                 : minimum_filter(in, out, radius, borders()[rule]));
    };
    std::vector<byte> found(host.size());
    if (shape[2] == 1) {
      vector<byte> both(host);
      filter(make_view(both, shape[0], shape[1]), make_view(both, shape[0], shape[1]));
      found = download(both);
    } else {
      std::vector<std::array<byte, 3>> colours(host.size() / 3);
      std::memcpy(colours.data(), host.data(), host.size());
      image2d<std::array<byte, 3>> in(colours, {.width = shape[1], .height = shape[0]}), out(in.extents());
      filter(in.view(), out.view());
      std::memcpy(found.data(), download(out).data(), found.size());
    }
    EXPECT_SAME(as_doubles(found), expected);
  };
  for (const std::size_t rule : {0, 2, 3}) expect_right(std::uint8_t{}, {19, 780, 1}, 1, rule, false);
  expect_right(std::int8_t{}, {9, 4, 1}, 4, 1, true);
  expect_right(std::uint8_t{}, {5, 44, 3}, 1, 0, true);
}

TEST(Extremes, OfARadiusThatFillsNoCache) {
  const std::size_t side = 700;
  std::vector<std::int64_t> image(side * side, -1), expected = image;
  image[5 * side + 690] = std::int64_t{1} << 60U;
  for (std::size_t i = 0; i <= 305 * side + side - 1; ++i) expected[i] = i % side >= 390 ? std::int64_t{1} << 60U : -1;
  EXPECT_FIRST_CHOICE(maximum_filter(make_view(image, side, side), image, 300));
  EXPECT_SAME(image, expected);
}

TEST(Ranks, NansAreTheLargest) {
  const vector<float> in(floats{1, -NAN, -INFINITY, 4, NAN, NAN, INFINITY, -2});
  const auto expect = [&](auto filter, const floats& expected) {
    floats out(in.size());
    EXPECT_OK(filter(in, out, 1));
    EXPECT_THAT(out, testing::Pointwise(testing::NanSensitiveFloatEq(), expected));
  };
  expect(minimum_filter, {1, -INFINITY, -INFINITY, -INFINITY, 4, INFINITY, -2, -2});
  expect(median_filter, {1, 1, 4, 4, NAN, NAN, INFINITY, -2});
  expect(maximum_filter, {NAN, NAN, NAN, NAN, NAN, NAN, NAN, INFINITY});
}

TEST(Ranks, OfHalvesInImageObjects) {
  const image2d<half> in(std::vector<half>{1.5F, -NAN, -2, -0.25F, 3}, {.width = 5, .height = 1}, storage::image);
  image2d<half> medians(in.extents(), storage::image);
  EXPECT_OK(median_filter(in, medians, 1));
  floats found(5);
  EXPECT_OK(tabulate(
      found, [all = medians.view()](auto p) { return sample(all, filter::linear, border::clamp, 0, p.x + 0.5F); }));
  EXPECT_SAME(found, floats{1.5F, 0.625F, -0.25F, 1.375F, 3});
}

TEST(Ranks, HostImagesThatDoNotFitGoInBands) {
  const command_queue small = queue_apart();
  small.context().set_memory_limit(96 << 10);
  const floats host = random_values<float>(std::size_t{301} * 100);
  const auto expect_same_in_bands = [&](auto filter, int radius) {
    floats whole(host.size()), banded(host.size());
    EXPECT_FIRST_CHOICE(filter(make_view(host, 301, 100), whole, radius, border::wrap));
    const future<void> call = filter(make_view(host, 301, 100), banded, radius, border::wrap, small);
    EXPECT_OK(call);
    EXPECT_THAT(call.report().strategy, testing::HasSubstr("streamed"));
    EXPECT_SAME(banded, whole);
  };
  expect_same_in_bands(median_filter, 1);
  expect_same_in_bands(maximum_filter, 3);
}

TEST(Ranks, Mistakes) {
  vector<float> out(12);
  EXPECT_ERROR(minimum_filter(pixels(3, 4), out, -1), errc::invalid_argument, "radius must be from 0 to 1048576");
  EXPECT_ERROR(maximum_filter(pixels(3, 4), out, 1048577), errc::invalid_argument, "radius");
  EXPECT_ERROR(median_filter(pixels(3, 4), out, 512), errc::invalid_argument, "box of 1025 x 1025");
  EXPECT_ERROR(median_filter(pixels(3, 4), pixels(4, 3), 1), errc::invalid_argument, "must be 3 x 4");
  EXPECT_ERROR(minimum_filter(pixels(1, 1, 3, 4), out, 1), errc::invalid_argument, "up to 3 axes");
  EXPECT_TRUE(out.error());
}

}  // namespace
}  // namespace volley::test
