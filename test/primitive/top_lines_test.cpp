#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <numeric>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "support/memory.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

using volume = std::array<std::size_t, 3>;

template <class T>
struct line_tops {
  std::vector<T> values;
  std::vector<int> positions;
};

/// By a stable sort of each line of a packed volume.
template <class T>
line_tops<T> tops_on_host(const std::vector<T>& in, const volume& size, std::size_t axis, std::size_t k, auto before) {
  const std::size_t stride = axis == 2 ? 1 : axis == 1 ? size[2] : size[1] * size[2];
  const std::size_t lines = in.size() / size[axis];
  line_tops<T> found{std::vector<T>(lines * k), std::vector<int>(lines * k)};
  std::vector<std::size_t> order(size[axis]);
  for (std::size_t line = 0; line < lines; ++line) {
    const T* first = &in[line / stride * size[axis] * stride + line % stride];
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, before, [&](std::size_t at) { return first[at * stride]; });
    for (std::size_t rank = 0; rank < k; ++rank) {
      const std::size_t to = (line / stride * k + rank) * stride + line % stride;
      found.values[to] = first[order[rank] * stride];
      found.positions[to] = static_cast<int>(order[rank]);
    }
  }
  return found;
}

/// Gives the call's report.
template <class T>
call_report expect_tops(const std::vector<T>& host, const volume& size, std::size_t axis, std::size_t k, auto before) {
  SCOPED_TRACE(testing::PrintToString(size) + ", axis " + std::to_string(axis) + ", k " + std::to_string(k));
  const line_tops<T> expected = tops_on_host(host, size, axis, k, before);
  const vector<T> in(host);
  vector<T> out(expected.values.size());
  vector<int> positions(out.size());
  const future<void> call = top_k_axis(make_view(in, size[0], size[1], size[2]), axis, out, positions, before);
  EXPECT_FIRST_CHOICE(call);
  EXPECT_SAME(download(out), expected.values);
  EXPECT_SAME(download(positions), expected.positions);
  return call.report();
}

/// Distinct, much repeated, rising, falling, or with the largest a whole number of work-items apart.
std::vector<int> shaped_input(std::size_t size, std::size_t kind, std::uint64_t seed) {
  std::vector<int> values = random_between<int>(size, 0, kind == 1 ? 3 : 1 << 30, seed);
  for (std::size_t i = 0; kind > 1 && i < size; ++i)
    values[i] = static_cast<int>(kind == 2 ? i : kind == 3 ? size - i : i % 64 * size + i / 64);
  return values;
}

TEST(TopLines, AgreesWithAStableSort) {
  std::mt19937_64 engine(18);
  std::size_t round = 0;
  for (const volume& size : {volume{1, 1, 1}, {3, 4, 5}, {2, 9, 70}, {1, 2, 9001}, {1, 600, 35}}) {
    for (std::size_t turn = 0; turn < 15; ++turn, ++round) {
      const std::size_t axis = turn % 3;
      if (size[axis] <= 2 && size[1] * size[2] > 1000) continue;
      const std::size_t k = 1 + engine() % std::min<std::size_t>(size[axis], round % 4 == 0 ? 256 : 33);
      expect_tops(shaped_input(size[0] * size[1] * size[2], turn % 5, round), size, axis, k, std::greater<>{});
    }
  }
}

TEST(TopLines, SplitsLongLinesWithLittleScratch) {
  constexpr std::size_t length = 100'003;
  for (std::size_t kind = 0; kind < 5; ++kind) {
    const std::size_t lines = 1 + kind % 2;
    const call_report report =
        expect_tops(shaped_input(lines * length, kind, kind), {1, lines, length}, 2, 1 + 7 * kind, std::greater<>{});
    EXPECT_GT(report.scratch_bytes, 0U);
    EXPECT_LT(report.scratch_bytes, length * sizeof(int) / 10);
  }
}

TEST(TopLines, SortsToTakeMany) {
  const call_report report = expect_tops(shaped_input(4200, 1, 1), {3, 700, 2}, 1, 300, std::greater<>{});
  EXPECT_NE(report.strategy.find("top of sorted lines"), std::string::npos) << report.strategy;
}

TEST(TopLines, AnyElementAndOrder) {
  std::vector<std::array<std::int16_t, 3>> records;
  for (const std::int16_t each : random_between<std::int16_t>(3000, 0, 9999)) records.push_back({each, 1, 2});
  expect_tops(records, {1, 3, 1000}, 2, 20, [](auto a, auto b) { return a[0] % 100 < b[0] % 100; });
}

TEST(TopLines, NaNsAreLargestByDefault) {
  const half nan = std::numeric_limits<half>::quiet_NaN();
  const std::vector<half> in{-1, -0.0, nan, 0.0, 2, nan};
  std::vector<std::uint8_t> positions(5);
  EXPECT_OK(top_k_axis(in, 0, discard, positions));
  EXPECT_SAME(positions, std::vector<std::uint8_t>{2, 5, 4, 1, 3});
}

TEST(TopLines, StridedViewsAndOverlaps) {
  const std::vector<int> host{5, 1, 9, 0, /**/ 2, 8, 3, 0, /**/ 7, 4, 6, 0};
  vector<int> memory(host), out(6);
  const view<int, 2> matrix = make_view(memory, 3, 4);
  EXPECT_FIRST_CHOICE(top_k_axis(matrix.sub(1, 0, 3).transposed(), 1, make_view(out, 2, 3).transposed(), discard));
  EXPECT_SAME(download(out), std::vector{7, 8, 9, 5, 4, 6});
  EXPECT_OK(top_k_axis(matrix, 1, matrix.sub(1, 2, 2), out));
  EXPECT_SAME(download(memory), std::vector{5, 1, 9, 5, /**/ 2, 8, 8, 3, /**/ 7, 4, 7, 6});
  EXPECT_SAME(download(out), std::vector{2, 0, 1, 2, 0, 2});
}

TEST(TopLines, LazyRangeOfPendingSize) {
  const auto numbers = views::transform(views::iota(0, 100), -(_1 - 60) * (_1 - 60));
  const auto up_to = [&](int end) { return subrange(numbers.begin(), find(numbers, -(end - 60) * (end - 60))); };
  vector<int> out(3), positions(3);
  EXPECT_OK(top_k_axis(up_to(50), 0, out, positions));
  EXPECT_SAME(download(out), std::vector{-121, -144, -169});
  EXPECT_SAME(download(positions), std::vector{49, 48, 47});
  EXPECT_ERROR(top_k_axis(up_to(2), 0, out, positions), errc::out_of_range, "too short");
}

TEST(TopLines, Mistakes) {
  const vector<int> memory(600);
  const view<const int, 2> matrix = make_view(memory, 2, 300);
  std::vector<int> out(6), positions(6);
  std::vector<std::uint8_t> narrow(6);
  EXPECT_ERROR(top_k_axis(matrix, 2, out, positions), errc::invalid_argument, "no axis 2");
  EXPECT_ERROR(top_k_axis(matrix, 1, make_view(out, 3, 2), positions), errc::invalid_argument, "must be 2 x 2");
  EXPECT_ERROR(top_k_axis(matrix, 1, out, make_view(positions, 3, 2)), errc::invalid_argument, "must be 2 x 3");
  EXPECT_ERROR(top_k_axis(matrix, 1, std::span(out).first(5), discard), errc::invalid_argument, "wrong shape");
  EXPECT_ERROR(top_k_axis(matrix.sub(1, 0, 2), 1, out, positions), errc::out_of_range, "a line has 2");
  EXPECT_ERROR(top_k_axis(matrix, 1, out, narrow), errc::out_of_range, "too narrow");
  EXPECT_ERROR(top_k_axis(matrix, 1, discard, discard), errc::invalid_argument);
  EXPECT_OK(top_k_axis(matrix, 1, std::span(out).first(0), discard));
}

}  // namespace
}  // namespace volley::test
