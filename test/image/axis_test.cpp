#include <algorithm>
#include <array>

#include "image/image_support.hpp"

namespace volley::test {
namespace {

using extents3 = std::array<std::size_t, 3>;

/// Calls `visit(line number, offsets of its elements)` for the lines of a packed volume.
void for_lines(const extents3& size, std::size_t axis, auto visit) {
  const std::size_t stride = axis == 2 ? 1 : axis == 1 ? size[2] : size[1] * size[2];
  for (std::size_t line = 0; line < size[0] * size[1] * size[2] / size[axis]; ++line) {
    std::vector<std::size_t> offsets;
    for (std::size_t k = 0; k < size[axis]; ++k)
      offsets.push_back((line / stride * size[axis] + k) * stride + line % stride);
    visit(line, offsets);
  }
}

constexpr std::array<extents3, 5> volumes{{{1, 1, 1}, {3, 4, 5}, {2, 67, 130}, {1, 3, 9001}, {1, 4500, 2}}};

TEST(Transpose, AcrossTileEdges) {
  for (const auto& [rows, columns] :
       {std::pair<std::size_t, std::size_t>{1, 1}, {33, 9}, {64, 64}, {65, 130}, {2, 700}}) {
    const ints host = numbered(rows * columns);
    const image2d<int> in(host, {.width = columns, .height = rows});
    image2d<int> out({.width = rows, .height = columns});
    const future<void> call = transpose(in, out);
    EXPECT_FIRST_CHOICE(call);
    EXPECT_EQ(call.report().strategy.starts_with("tiled copy"), rows > 1);
    ints expected(host.size());
    for (std::size_t i = 0; i < host.size(); ++i) expected[i % columns * rows + i / columns] = host[i];
    EXPECT_SAME(download(out), expected);
  }
}

TEST(Transpose, OntoItsOwnInputAndOfWidePixels) {
  vector<int> memory(numbered(6));
  EXPECT_OK(transpose(make_view(memory, 2, 3), make_view(memory, 3, 2)));
  EXPECT_SAME(download(memory), ints{0, 3, 1, 4, 2, 5});

  const float4 a{1, 2, 3, 4}, b{5, 6, 7, 8}, c{9, 10, 11, 12};
  const float4 rows[2][2] = {{a, b}, {c, a}};
  std::vector<float4> turned(4);
  EXPECT_FIRST_CHOICE(transpose(image2d<float4>(rows), turned));
  EXPECT_TRUE((turned == std::vector{a, c, b, a}));
}

TEST(Axis, ReduceAndScanEachLine) {
  for (const extents3& size : volumes) {
    const ints host = random_between<int>(size[0] * size[1] * size[2], -9, 9);
    const vector<int> memory(host);
    const view<const int, 3> in = make_view(memory, size[0], size[1], size[2]);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      ints sums(host.size() / size[axis], 100), scanned(host.size());
      for_lines(size, axis, [&](std::size_t line, const auto& offsets) {
        for (const std::size_t at : offsets) scanned[at] = (sums[line] += host[at]) - 100;
      });
      vector<int> out(sums.size());
      EXPECT_FIRST_CHOICE(reduce_axis(in, axis, out, 100, std::plus<>{}));
      EXPECT_SAME(download(out), sums);
      vector<int> in_place(host);
      const view<int, 3> both = make_view(in_place, size[0], size[1], size[2]);
      EXPECT_FIRST_CHOICE(inclusive_scan_axis(both, axis, both));
      EXPECT_SAME(download(in_place), scanned);
    }
  }
}

TEST(Axis, ManyLongRows) {
  const std::size_t rows = 530;
  for (const std::size_t columns : {1024, 2048, 2052, 4100}) {
    const ints host = random_between<int>(rows * columns, -9, 9);
    ints sums(rows), scanned(host.size());
    for (std::size_t i = 0; i < host.size(); ++i) scanned[i] = sums[i / columns] += host[i];
    image2d<int> both(host, {.width = columns, .height = rows});
    vector<int> out(rows);
    EXPECT_FIRST_CHOICE(reduce_axis(both, 1, out));
    EXPECT_SAME(download(out), sums);
    EXPECT_FIRST_CHOICE(inclusive_scan_axis(both, 1, both));
    EXPECT_SAME(download(both), scanned);
  }
}

TEST(Axis, ScanKeepsTheOrderOfALine) {
  const ints host = numbered(std::size_t{530} * 2052);
  const image2d<int> in(host, {.width = 2052, .height = 530});
  vector<int> firsts(host.size());
  const auto first = [](auto left, auto) { return left; };
  EXPECT_FIRST_CHOICE(inclusive_scan_axis(in, 0, firsts, first));
  EXPECT_SAME(download(firsts), download(in.view().slice(0, 0).broadcast(0, 530)));
  EXPECT_FIRST_CHOICE(inclusive_scan_axis(in, 1, firsts, first));
  EXPECT_SAME(download(firsts), download(in.view().slice(1, 0).broadcast(1, 2052)));
}

TEST(Axis, ReduceKeepsTheOrderOfALine) {
  const ints host = numbered(70 * 5000);
  const image2d<int> in(host, {.width = 5000, .height = 70});
  vector<int> last(70);
  EXPECT_FIRST_CHOICE(reduce_axis(in, 1, last, -1, _2));
  EXPECT_SAME(download(last), download(in.view().slice(1, 4999)));
}

TEST(Axis, BytesAreSummedInTheOutputsType) {
  const std::uint8_t bytes[2][3] = {{200, 200, 200}, {1, 2, 3}};
  ints sums(2);
  EXPECT_OK(reduce_axis(make_view(bytes), 1, sums));
  EXPECT_SAME(sums, ints{600, 6});
}

TEST(Axis, EmptyLinesOverlapsAndMistakes) {
  vector<int> memory(numbered(6)), out(2);
  const view<int, 2> matrix = make_view(memory, 2, 3);
  EXPECT_OK(reduce_axis(matrix.sub(1, 0, 0), 1, out, 7, std::plus<>{}));
  EXPECT_SAME(download(out), ints{7, 7});
  EXPECT_ERROR(reduce_axis(matrix, 0, out), errc::invalid_argument, "it is 2 elements, and must be 3");
  EXPECT_ERROR(reduce_axis(matrix, 2, out), errc::invalid_argument, "no axis 2");
  EXPECT_OK(reduce_axis(matrix, 0, matrix.slice(0, 1)));
  EXPECT_SAME(download(memory), ints{0, 1, 2, 3, 5, 7});
  EXPECT_ERROR(sort_axis(matrix, -1), errc::invalid_argument, "no axis -1");
}

TEST(Axis, SortEachLine) {
  const extents3 size{3, 37, 50};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    ints host = random_values<int>(size[0] * size[1] * size[2]);
    image3d<int> data(host, {.width = size[2], .height = size[1], .depth = size[0]});
    EXPECT_FIRST_CHOICE(sort_axis(data, axis));
    for_lines(size, axis, [&](std::size_t /*line*/, const auto& offsets) {
      ints line;
      for (const std::size_t at : offsets) line.push_back(host[at]);
      std::ranges::sort(line);
      for (std::size_t k = 0; k < line.size(); ++k) host[offsets[k]] = line[k];
    });
    EXPECT_SAME(download(data), host);
  }
}

using coordinates = std::vector<std::size_t>;

template <class T>
std::vector<T> entries(const vector<T>& part, const future<std::size_t>& count) {
  return download(part.begin(), part.begin() + static_cast<std::ptrdiff_t>(value_of(count)));
}

TEST(Coo, FollowsTheViewsOrder) {
  const int rows[2][3] = {{0, 5, 6}, {7, 0, 8}};
  const image2d<int> dense(rows);
  const coo<int, 2> plain = to_coo(dense);
  EXPECT_SAME(entries(plain.values, plain.count), ints{5, 6, 7, 8});
  EXPECT_SAME(entries(plain.indices[1], plain.count), coordinates{1, 2, 0, 2});

  for (const coo<int, 2>& turned : {to_coo(dense.view().transposed(), 4), permute(plain, {1, 0})}) {
    EXPECT_OK(turned);
    EXPECT_EQ(turned.extents, (std::array<std::size_t, 2>{3, 2}));
    EXPECT_SAME(entries(turned.values, turned.count), ints{7, 5, 6, 8});
    EXPECT_SAME(entries(turned.indices[0], turned.count), coordinates{0, 1, 2, 2});
    EXPECT_SAME(entries(turned.indices[1], turned.count), coordinates{1, 0, 0, 1});
    image2d<int> back(numbered(6), {.width = 2, .height = 3});
    EXPECT_OK(from_coo(turned, back));
    EXPECT_SAME(download(back), ints{0, 7, 5, 0, 6, 8});
  }
}

TEST(Coo, Mistakes) {
  image2d<int> dense(numbered(6), {.width = 3, .height = 2});
  EXPECT_ERROR(to_coo(dense, 4).count, errc::out_of_range, "room for 4 elements, and needs 5");
  coo<int, 2> sparse = to_coo(dense);
  EXPECT_ERROR(sparse.permute({1, 1}).count, errc::invalid_argument, "not a permutation");
  vector<int> out(6);
  EXPECT_ERROR(from_coo(sparse, make_view(out, 3, 2)), errc::invalid_argument, "must be 2 x 3");
  write(sparse.indices[1].begin(), 3);
  EXPECT_ERROR(from_coo(sparse, out), errc::out_of_range, "index 3");
}

}  // namespace
}  // namespace volley::test
