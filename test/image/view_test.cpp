#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <numeric>

#include "image/image_support.hpp"

namespace volley::test {
namespace {

template <class Image>
concept takes_bare_extents = requires { Image({4, 2}, default_queue()); };
template <class Image>
concept takes_a_width_alone = requires { Image({.width = 4}, default_queue()); };
template <class Image>
concept takes_named_extents = requires { Image({.width = 4, .height = 2}, default_queue()); };
static_assert(takes_named_extents<image2d<int>> && !takes_named_extents<image3d<int>>);
static_assert(!takes_bare_extents<image2d<int>> && !takes_a_width_alone<image2d<int>>);

TEST(View, LongRowsAreMappedAndFoldedInOrder) {
  constexpr std::size_t planes = 7;
  constexpr std::size_t rows = 40;
  const ints host = numbered(planes * rows * 700);
  vector<int> memory(host);
  // The rows step backwards in memory at times, and end at other positions than those of the output.
  const auto in = make_view(memory, planes, rows, 700).permute({1, 0, 2}).sub(2, 3, 600);
  const ints values = walk(host, in, 3);
  ints expected(2 * planes * rows * 311, -1);
  vector<int> results(expected);
  const auto out = make_view(results, 2 * planes * rows, 311).sub(1, 5, 300);
  constexpr std::ptrdiff_t skipped = 41;

  EXPECT_FIRST_CHOICE(transform(in.begin() + skipped, in.end(), out.begin() + 2, _1 + 1));
  for (std::size_t i = skipped, to = 2; i < values.size(); ++i, ++to)
    expected[to / 300 * 311 + 5 + to % 300] = values[i] + 1;
  EXPECT_SAME(download(results), expected);
  EXPECT_EQ(value_of(reduce(in.begin() + skipped, in.end(), std::int64_t{0})),
            std::accumulate(values.begin() + skipped, values.end(), std::int64_t{0}));
  EXPECT_EQ(value_of(reduce(in, 0, [](auto, auto later) { return later; })), values.back());
}

TEST(Image, WidthIsTheLastAxis) {
  const int rows[2][4] = {{0, 1, 2, 3}, {4, 5, 6, 7}};
  image2d<int> picture(rows);
  EXPECT_EQ(picture.width(), 4U);
  EXPECT_EQ(picture.height(), 2U);
  int back[2][4] = {};
  ASSERT_OK(copy(picture, make_view(back)));
  EXPECT_EQ(back[1][2], 6);
  EXPECT_SAME(download(picture.clone()), numbered(8));

  EXPECT_FIRST_CHOICE(tabulate(picture, [](auto p) { return p.x + 10 * p.y + 100 * p[0]; }));
  EXPECT_SAME(download(picture), ints{0, 1, 2, 3, 110, 111, 112, 113});
  EXPECT_ERROR(tabulate(picture, [](auto p) { return p[2]; }), errc::invalid_argument, "no axis 2");

  const int depth = 2;
  image3d<int> volume({.width = 3, .height = 1, .depth = depth});
  EXPECT_SAME(download(volume), ints(6));
  tabulate(volume, [](auto p) { return p.x + 10 * p.y + 100 * p.z; });
  const image3d<int> moved = std::move(volume);
  EXPECT_SAME(download(moved), ints{0, 1, 2, 100, 101, 102});
}

TEST(Image, WrongShapesAreRefusedWithBothInTheMessage) {
  const image2d<int> short_of_pixels(numbered(7), {.width = 4, .height = 2});
  EXPECT_ERROR(short_of_pixels, errc::invalid_argument, "2 x 4 (height x width) cannot be made from a range of 7");
  EXPECT_EQ(short_of_pixels.width(), 0U);
  EXPECT_ERROR(reduce(short_of_pixels), errc::invalid_argument, "image2d");
  EXPECT_ERROR(image2d<int>({.width = -1, .height = 2}), errc::invalid_argument, "2 x -1");
  EXPECT_ERROR(image2d<int>({.width = 1LL << 40, .height = 1LL << 40}), errc::out_of_memory);

  image2d<int> wide(numbered(8), {.width = 4, .height = 2});
  image2d<int> tall(numbered(8), {.width = 2, .height = 4});
  EXPECT_ERROR(copy(wide, tall), errc::invalid_argument, "2 x 4 (height x width), the other 4 x 2");
  EXPECT_ERROR(transform(wide, tall, _1 + 1), errc::invalid_argument, "4 x 2");
  EXPECT_ERROR(tall, errc::invalid_argument);
  tall.clear_error();
  EXPECT_SAME(download(tall), numbered(8));
  EXPECT_ERROR(transpose(tall, tall), errc::invalid_argument, "it is 4 x 2 (height x width), and must be 2 x 4");
}

TEST(View, ChainsAreOneSetOfStrides) {
  const ints host = numbered(4 * 5 * 6);
  vector<int> memory(host);
  const view<int, 3> all = make_view(memory, 4, 5, 6);
  const view<int, 3> part = all.permute({2, 0, 1}).sub(0, 1, 4).sub(2, 2, 3).transposed();
  EXPECT_EQ((std::array{part.extent(0), part.extent(1), part.extent(2)}), (std::array<std::size_t, 3>{3, 4, 4}));
  EXPECT_EQ((std::array{part.stride(0), part.stride(1), part.stride(2)}), (std::array<std::size_t, 3>{6, 30, 1}));
  EXPECT_SAME(download(part), walk(host, part, 13));

  std::array<int, 3> order{0, 1, 2};
  do {
    EXPECT_SAME(download(all.permute(order)), walk(host, all.permute(order)));
  } while (std::ranges::next_permutation(order).found);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const view<const int, 2> plane = all.slice(axis, 2);
    EXPECT_SAME(download(plane), walk(host, all.sub(axis, 2, 1), 2 * all.stride(axis)));
  }
  EXPECT_SAME(download(all.slice(0, 0).slice(0, 1).sub(0, 0, 2).broadcast(0, 2)), ints{6, 7, 6, 7});
  EXPECT_SAME(download(part.begin() + 3, part.begin() + 6), ints{16, 43, 44});
  EXPECT_SAME(download(all.sub(1, 5, 0)), ints{});
}

TEST(View, BadArgumentsGiveAnError) {
  vector<int> memory(numbered(6));
  const view<int, 2> matrix = make_view(memory, 2, 3);
  EXPECT_OK(matrix);
  EXPECT_ERROR(make_view(memory, 2, 4), errc::invalid_argument, "2 x 4 (height x width) does not match a range of 6");
  EXPECT_ERROR(make_view(numbered(7), 2, 3), errc::invalid_argument, "7 elements");
  EXPECT_ERROR(make_view(memory, 0, -1), errc::invalid_argument);
  EXPECT_ERROR(matrix.permute({0, 0}), errc::invalid_argument, "{0, 0} is not a permutation");
  EXPECT_ERROR(matrix.permute({1, 2}), errc::invalid_argument);
  EXPECT_ERROR(matrix.permute({0}), errc::invalid_argument);
  EXPECT_ERROR(matrix.slice(2, 0), errc::invalid_argument, "no axis 2");
  EXPECT_ERROR(matrix.slice(0, -1), errc::out_of_range, "index -1");
  EXPECT_ERROR(reduce(matrix.sub(1, 2, 2).transposed().slice(1, 0)), errc::out_of_range, "2 positions from 2");
  EXPECT_ERROR(fill(matrix.broadcast(0, 2), 1), errc::invalid_argument, "zero stride");
  EXPECT_ERROR(transpose(make_view(memory, 3, 2), matrix.slice(0, 0).broadcast(0, 2)), errc::invalid_argument);
}

TEST(View, EveryAlgorithmKeepsOffThePadding) {
  ints host = random_between<int>(9 * 7, 0, 99);
  vector<int> memory(host);
  const view<int, 2> window = make_view(memory, 9, 7).sub(1, 1, 5);
  ints inside = download(window);
  EXPECT_EQ(value_of(reduce(window)), std::accumulate(inside.begin(), inside.end(), 0));
  EXPECT_OK(sort(window));
  EXPECT_OK(inclusive_scan(window, window));
  std::ranges::sort(inside);
  std::partial_sum(inside.begin(), inside.end(), inside.begin());
  for (std::size_t i = 0; i < inside.size(); ++i) host[i / 5 * 7 + 1 + i % 5] = inside[i];
  EXPECT_SAME(download(memory), host);

  ints on_host = numbered(6);
  EXPECT_OK(fill(make_view(on_host, 2, 3).slice(1, 1), -1));
  EXPECT_SAME(on_host, ints{0, -1, 2, 3, -1, 5});
}

TEST(View, InPlaceWorkAllocatesNothing) {
  const command_queue queue = queue_apart();
  image2d<int> matrix(numbered(6), {.width = 3, .height = 2}, queue);
  ASSERT_OK(queue.finish());
  const std::size_t peak = queue.context().memory_stats().peak;
  transform(matrix, matrix, _1 * 2);
  transform(matrix.view().slice(1, 1), matrix.view().slice(1, 1), _1 * 10);
  EXPECT_EQ(queue.context().memory_stats().peak, peak);
  EXPECT_SAME(download(matrix), ints{0, 20, 4, 6, 80, 10});
}

auto trace_of(const view<const int, 2>& square) { return square(0, 0) + square(1, 1); }

TEST(View, FunctionsIndexAndSliceCapturedViews) {
  const vector<int> memory(numbered(3 * 2 * 2));
  const view<const int, 3> cube = make_view(memory, 3, 2, 2);
  vector<int> out(3);
  EXPECT_FIRST_CHOICE(transform(views::iota(0, 3), out, [=](auto i) { return trace_of(cube.slice(0, i)); }));
  EXPECT_SAME(download(out), ints{3, 11, 19});
  transform(views::iota(0, 3), out, cube.slice(2, 1)(_1, 0));
  EXPECT_SAME(download(out), ints{1, 5, 9});

  // More loads than there is room for pointers among a kernel's arguments.
  transform(views::iota(0, 3), out, [=](auto i) {
    expr<int> sum = 0;
    for (int round = 0; round < 60; ++round) sum += cube(i, 0, round % 2);
    return sum;
  });
  EXPECT_SAME(download(out), ints{30, 270, 510});

  EXPECT_SAME(download(cube.slice(0, read(memory.begin() + 2))), ints{8, 9, 10, 11});
  EXPECT_ERROR(to_host(cube.slice(0, read(memory.begin() + 3))), errc::out_of_range, "index 3");
}

TEST(View, CheckedIndexingNamesTheIndexAndTheExtents) {
  const vector<int> memory(numbered(6));
  const view<const int, 2> matrix = make_view(memory, 2, 3);
  const auto column_sum = [&](int rows, int column) {
    return transform_reduce(views::iota(0, rows), 0, std::plus<>{}, matrix(_1, column));
  };
  setenv("VOLLEY_CHECK", "1", 1);
  EXPECT_EQ(value_of(column_sum(2, 2)), 7);
  EXPECT_ERROR(column_sum(1, 3), errc::out_of_range, "index (0, 3) is outside a view of 2 x 3");
  EXPECT_ERROR(column_sum(1, -1), errc::out_of_range, "(0, -1)");
  EXPECT_ERROR(to_host(views::transform(views::iota(0, 3), [=](auto i) { return matrix.slice(0, i)(0); })),
               errc::out_of_range, "index 2 is outside the 2 positions of axis 0 in a view of 2 x 3");
  unsetenv("VOLLEY_CHECK");
  EXPECT_EQ(value_of(column_sum(1, 3)), 3);
}

TEST(View, NewShapesCompileNothing) {
  vector<int> first(10'000), second(10'000);
  const auto use = [&](std::size_t rows, std::size_t columns) {
    const view<int, 2> in = make_view(first, rows, columns);
    const view<int, 2> out = make_view(second, rows, columns);
    EXPECT_OK(tabulate(in, [](auto p) { return p.x + 10 * p.y + 100 * p[0]; }));
    EXPECT_OK(copy(in.sub(1, 1, columns - 1), out.sub(1, 0, columns - 1)));
    EXPECT_OK(transpose(in, make_view(second, columns, rows)));
    EXPECT_OK(reduce_axis(in, 0, make_view(second, columns)));
    EXPECT_OK(stencil(in, out, 1, [](auto w) { return w(1, 1); }));
  };
  // Short and long rows are the two classes.
  use(3, 5);
  use(3, 300);
  const call_counter<clBuildProgram> builds;
  use(64, 64);
  use(33, 9);
  use(2, 1000);
  EXPECT_EQ(builds.count(), 0);
}

TEST(View, PositionsPastFourBillion) {
  const vector<int> memory(ints{1, 2, 3});
  const view<const int, 2> huge = memory.view().broadcast(0, 2'000'000'000);
  EXPECT_SAME(download(huge.end() - 4, huge.end()), ints{3, 1, 2, 3});
}

TEST(ImageObject, GivesTheResultsOfABuffer) {
  const ints host = random_between<int>(33 * 9, 0, 99);
  const auto work = [&](storage kind) {
    image2d<int> picture(host, {.width = 33, .height = 9}, kind);
    image2d<int> turned({.width = 9, .height = 33}, kind);
    cl_mem_object_type type = 0;
    clGetMemObjectInfo(picture.native(), CL_MEM_TYPE, sizeof type, &type, nullptr);
    EXPECT_EQ(picture.storage(), kind);
    EXPECT_EQ(type, kind == storage::image ? CL_MEM_OBJECT_IMAGE2D : CL_MEM_OBJECT_BUFFER);
    transform(picture.view().slice(1, 1), picture.view().slice(1, 1), _1 * 10);
    stencil(picture, picture, 1, [](auto w) { return w(1, 1); });
    transpose(picture, turned);
    return download(turned);
  };
  EXPECT_SAME(work(storage::image), work(storage::buffer));

  const image3d<int> volume(host, {.width = 11, .height = 9, .depth = 3}, storage::image);
  EXPECT_SAME(download(volume), host);
  if (volume.storage() == storage::image) {
    const std::array<std::size_t, 3> origin{4, 2, 1}, one{1, 1, 1};
    int pixel = -1;
    clEnqueueReadImage(volume.queue().native(), volume.native(), CL_TRUE, origin.data(), one.data(), 0, 0, &pixel, 0,
                       nullptr, nullptr);
    EXPECT_EQ(pixel, host[(1 * 9 + 2) * 11 + 4]);
  }
}

TEST(ImageObject, KernelsReadAndWriteItWithNoCopy) {
  const auto host = random_values<float>(std::size_t{70} * 9);
  const extent2d size{.width = 70, .height = 9};
  const auto work = [&](storage kind) {
    const image2d<float> in(host, size, kind);
    image2d<float> smooth(size, kind);
    image2d<short4> mixed(size, kind);
    image3d<std::uint8_t> volume({.width = 10, .height = 7, .depth = 9}, kind);
    gaussian_blur(in, smooth, 1);
    tabulate(mixed, [all = smooth.view()](auto p) {
      return make<short4>(sample(all, filter::linear, border::wrap, p.y - 0.5F, p.x + 0.25F), -p.x, p.y, -1);
    });
    transform(mixed.begin() + 3, mixed.end(), volume.begin() + 2,
              [](auto pixel) { return pixel[0] + pixel[1] * pixel[2]; });
    return download(volume);
  };
  const auto in_buffers = work(storage::buffer);
  const call_counter<clEnqueueCopyImageToBuffer> copies_in;
  const call_counter<clEnqueueCopyBufferToImage> copies_out;
  EXPECT_SAME(work(storage::image), in_buffers);
  EXPECT_EQ(copies_in.count() + copies_out.count(), 0);

  // OpenCL 1.2 has no way to change one lane, or to read and write one image.
  image2d<int4> lanes({.width = 2, .height = 1}, storage::image);
  for_each(views::iota(0, 2), [all = lanes.view()](auto i) { all(0, i)[1] = i + 1; });
  transform(lanes, lanes, _1 + 1);
  EXPECT_TRUE((download(lanes) == std::vector<int4>{{1, 2, 1, 1}, {1, 3, 1, 1}}));
  EXPECT_EQ(copies_out.count(), 2);
}

TEST(ImageObject, FallsBackToABuffer) {
  EXPECT_EQ(image2d<uchar4>({.width = 2, .height = 2}, storage::image).storage(), storage::image);
  EXPECT_EQ(image2d<std::int64_t>({.width = 2, .height = 2}, storage::image).storage(), storage::buffer);
  const ints host = numbered(200'000);
  const image2d<int> too_wide(host, {.width = 200'000, .height = 1}, storage::image);
  EXPECT_EQ(too_wide.storage(), storage::buffer);
  EXPECT_SAME(download(too_wide), host);

  const command_queue queue = queue_apart();
  queue.context().set_memory_limit(1'000'000);
  const image2d<int> cramped(host, {.width = 500, .height = 400}, storage::image, queue);
  EXPECT_EQ(cramped.storage(), storage::buffer);
  EXPECT_SAME(download(cramped), host);
}

}  // namespace
}  // namespace volley::test
