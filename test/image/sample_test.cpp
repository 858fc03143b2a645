#include "image/filter_support.hpp"

namespace volley::test {
namespace {

/// As in scipy_values.py: quarters of pixels, up to one and a half images beyond the edges.
auto position(auto turn, int step, int extent) { return cast<float>(turn * step % (16 * extent) - 6 * extent) / 4; }

TEST(Sample, AgreesWithScipy) {
  vector<float> out(40);
  for (std::size_t row = 0; row < 8; ++row) {
    SCOPED_TRACE(row);
    const filter kind = row < 4 ? filter::nearest : filter::linear;
    const border edges = borders()[row % 4];
    EXPECT_OK(transform(views::iota(0, 40), out, [=, plane = pixels(3, 4)](auto i) {
      return sample(plane, kind, edges, position(i, 7, 3), position(i, 11, 4));
    }));
    expect_close(download(out), scipy::sample_3x4[row]);
    if (row != 1 && row != 6 && row != 7) continue;
    EXPECT_OK(transform(views::iota(0, 40), out, [=, volume = pixels(2, 3, 4)](auto i) {
      return sample(volume, kind, edges, position(i, 7, 2), position(i, 11, 3), position(i, 13, 4));
    }));
    expect_close(download(out), scipy::sample_2x3x4[row]);
  }
}

TEST(Sample, FillsImagesBesideTheEdgesOfBlocks) {
  for (const auto& [rows, columns] : {std::pair<std::size_t, std::size_t>{64, 32}, {129, 131}, {3, 200}}) {
    image2d<float> in({.width = rows + 1, .height = columns}), out({.width = columns, .height = rows});
    tabulate(in, [](auto p) { return cast<float>(p.x + 256 * p.y); });
    EXPECT_FIRST_CHOICE(tabulate(
        out, [from = in.view()](auto p) { return sample(from, filter::linear, border::clamp, p.x, p.y + 0.5F); }));
    floats expected;
    for (std::size_t y = 0; y < rows; ++y) {
      for (std::size_t x = 0; x < columns; ++x) expected.push_back(static_cast<float>(y + 256 * x) + 0.5F);
    }
    EXPECT_SAME(download(out), expected);
  }
}

TEST(Sample, IntegersComeAsFloatsAndTheNearestKeepsItsDigits) {
  const vector<int> large(ints{16'777'217, 2'000'000'001});
  ints same(2);
  EXPECT_OK(transform(floats{0.4F, 0.5F}, same, sample(large.view(), filter::nearest, border::clamp, _1)));
  EXPECT_SAME(same, download(large));

  using rgb = std::array<std::uint8_t, 3>;
  const image2d<rgb> colour(std::vector<rgb>{{0, 10, 255}, {1, 20, 0}}, {.width = 2, .height = 1});
  std::vector<std::array<float, 3>> mixed(2);
  const border outside = border::constant(rgb{3, 0, 100});
  EXPECT_OK(transform(floats{0.5F, 1.25F}, mixed, sample(colour.view(), filter::linear, outside, 0, _1)));
  EXPECT_TRUE((mixed == std::vector<std::array<float, 3>>{{0.5F, 15, 127.5F}, {1.5F, 15, 25}}));
}

TEST(Sample, WildPositionsStayInBounds) {
  const vector<float> line(floats{1, INFINITY, 3});
  const floats wild{0, 2, -1e30F, INFINITY, NAN, 3e9F};
  floats out(wild.size());
  EXPECT_OK(transform(wild, out, sample(line.view(), filter::linear, border::clamp, _1)));
  EXPECT_SAME(out, floats{1, 3, 1, 3, 1, 3});
  EXPECT_OK(transform(wild, out, sample(line.view(), filter::nearest, border::wrap, _1)));
  EXPECT_EQ(out.back(), 1);
}

TEST(Sample, IsReadWhereItStandsAmongStores) {
  vector<float> line(floats{2, 4});
  EXPECT_OK(for_each(views::iota(0, 1), [all = line.view()](auto) {
    const auto before = sample(all, filter::linear, border::clamp, 0.5F);
    all[0] = 10;
    all[1] = before + sample(all, filter::linear, border::clamp, 0.5F);
  }));
  EXPECT_SAME(download(line), floats{10, 10});
}

TEST(Sample, Mistakes) {
  vector<float> out(2);
  EXPECT_ERROR(transform(out, out, sample(pixels(0, 4), filter::linear, border::clamp, _1, _1)), errc::invalid_argument,
               "0 x 4 (height x width) has no pixels");
  const floats host(4);
  vector<float> other(2);
  EXPECT_ERROR(transform(other, other, sample(make_view(host), filter::linear, border::clamp, _1)),
               errc::invalid_argument, "host memory");
  vector<std::pair<int, int>> pairs(2);
  EXPECT_ERROR(transform(floats(2), pairs, sample(pairs.view(), filter::linear, border::clamp, _1)),
               errc::invalid_argument, "linear filter needs");
}

TEST(Resize, AgreesWithHostLoopsAcrossStrips) {
  using pixel = std::array<float, 3>;
  const auto source = [](std::size_t at, std::size_t given, std::size_t wanted) {
    const double centre = (static_cast<double>(at) + 0.5) * static_cast<double>(given) / static_cast<double>(wanted);
    return std::clamp(centre - 0.5, 0.0, static_cast<double>(given - 1));
  };
  for (const auto& [rows, columns] : {std::pair<std::size_t, std::size_t>{17, 129}, {4, 1025}, {70, 33}, {3, 5}}) {
    // Linear interpolation is exact for these three.
    image2d<pixel> in({.width = 90, .height = 23}), out({.width = columns, .height = rows});
    tabulate(in, [](auto p) { return make<pixel>(cast<float>(p.x), cast<float>(p.y), cast<float>(p.x * p.y) / 64); });
    EXPECT_FIRST_CHOICE(resize(in, out, filter::linear));
    floats found;
    doubles expected;
    for (const pixel& each : download(out)) {
      const double y = source(found.size() / 3 / columns, 23, rows);
      const double x = source(found.size() / 3 % columns, 90, columns);
      expected.insert(expected.end(), {x, y, x * y / 64});
      found.insert(found.end(), each.begin(), each.end());
    }
    expect_close(found, expected);
  }
}

}  // namespace
}  // namespace volley::test
