#include <algorithm>
#include <cstdint>
#include <functional>
#include <numeric>
#include <vector>

#include "support/support.hpp"

namespace volley::test {
namespace {

using offsets_t = std::vector<int>;
using words = std::vector<std::uint32_t>;

/// Segments from `first` to `last`, whose lengths take turns.
offsets_t with_lengths(int first, int last, const std::vector<int>& lengths) {
  offsets_t offsets{first};
  for (std::size_t turn = 0; offsets.back() < last; ++turn)
    offsets.push_back(std::min(offsets.back() + lengths[turn % lengths.size()], last));
  return offsets;
}

/// Ways to cut `n` elements: evenly, beside the edges of tiles, with many empty segments, and with a huge one.
std::vector<offsets_t> layouts(int n) {
  offsets_t huge_among_tiny = with_lengths(0, n / 4, {1, 2, 0, 3});
  for (const int offset : with_lengths(n / 4 * 3, n, {2})) huge_among_tiny.push_back(offset);
  offsets_t mostly_empty(20'000, n / 3);
  mostly_empty.resize(40'000, n / 2);
  return {with_lengths(0, n, {1}),
          with_lengths(0, n, {256}),
          with_lengths(0, n, random_between<int>(99, 2, 16)),
          with_lengths(n / 7, n - n / 9, random_between<int>(99, 0, 40)),
          with_lengths(0, n, {2047, 2048, 2049, 0, 4095, 4096, 4097, 1, 8191, 8192, 8193, 16'385, 33'000}),
          with_lengths(n / 100, n, random_between<int>(99, 0, 9000)),
          {0, 0, n / 3, n, n},
          huge_among_tiny,
          mostly_empty};
}

void for_each_layout(const std::function<void(const words&, const offsets_t&)>& check) {
  for (const int n : {0, 1, 2, 4097, 300'007}) {
    const words values = random_values<std::uint32_t>(n);
    for (const offsets_t& offsets : layouts(n)) {
      SCOPED_TRACE(testing::Message() << n << " elements in " << offsets.size() - 1 << " segments");
      check(values, offsets);
    }
  }
}

/// Composes the affine maps in the two halves of a word, which is associative but does not commute.
constexpr auto then_map = [](auto f, auto g) {
  return (((f >> 16U | 1U) * (g >> 16U | 1U)) << 16U) | ((f * (g >> 16U | 1U) + g) & 0xffffU);
};

TEST(SegmentedReduce, FoldsInOrderInEveryLayout) {
  for_each_layout([](const words& values, const offsets_t& offsets) {
    words expected;
    for (std::size_t s = 0; s + 1 < offsets.size(); ++s)
      expected.push_back(std::accumulate(values.begin() + offsets[s], values.begin() + offsets[s + 1], 77U, then_map));
    vector<std::uint32_t> out(expected.size());
    EXPECT_FIRST_CHOICE(segmented_reduce(vector<std::uint32_t>(values), vector<int>(offsets), out, 77U, then_map));
    EXPECT_SAME(download(out), expected);
  });
}

// An operator that commutes takes another way through long segments.
TEST(SegmentedReduce, SumsInEveryLayout) {
  for_each_layout([](const words& values, const offsets_t& offsets) {
    words expected;
    for (std::size_t s = 0; s + 1 < offsets.size(); ++s)
      expected.push_back(std::accumulate(values.begin() + offsets[s], values.begin() + offsets[s + 1], 77U));
    vector<std::uint32_t> out(expected.size());
    EXPECT_FIRST_CHOICE(segmented_reduce(vector<std::uint32_t>(values), vector<int>(offsets), out, 77U));
    EXPECT_SAME(download(out), expected);
  });
}

TEST(SegmentedInclusiveScan, ScansInOrderInEveryLayout) {
  for_each_layout([](const words& values, const offsets_t& offsets) {
    words expected = values;
    for (std::size_t s = 0; s + 1 < offsets.size(); ++s) {
      std::partial_sum(values.begin() + offsets[s], values.begin() + offsets[s + 1], expected.begin() + offsets[s],
                       then_map);
    }
    vector<std::uint32_t> data(values);
    EXPECT_FIRST_CHOICE(segmented_inclusive_scan(data, vector<int>(offsets), data, then_map));
    EXPECT_SAME(download(data), expected);
  });
}

words sorted_segments(words values, const offsets_t& offsets) {
  for (std::size_t s = 0; s + 1 < offsets.size(); ++s)
    std::sort(values.begin() + offsets[s], values.begin() + offsets[s + 1]);
  return values;
}

TEST(SegmentedSort, SortsEveryLayout) {
  for_each_layout([](const words& values, const offsets_t& offsets) {
    vector<std::uint32_t> data(values);
    EXPECT_FIRST_CHOICE(segmented_sort(data, vector<int>(offsets)));
    EXPECT_SAME(download(data), sorted_segments(values, offsets));
  });
}

// Short segments are padded with copies of an element, none of which may take the place of an equivalent one.
TEST(SegmentedSort, KeepsEquivalentElementsOfShortSegments) {
  constexpr int n = 9001;
  constexpr auto by_top_bits = [](auto left, auto right) { return left >> 30U < right >> 30U; };
  const words values = random_values<std::uint32_t>(n);
  for (const int longest : {8, 9, 16, 17, 32, 33}) {
    SCOPED_TRACE(longest);
    offsets_t lengths = random_between<int>(99, longest / 2, longest);
    lengths.insert(lengths.end(), {0, 1, 2, longest});
    const offsets_t offsets = with_lengths(3, n - 2, lengths);
    vector<std::uint32_t> data(values);
    EXPECT_FIRST_CHOICE(segmented_sort(data, vector<int>(offsets), by_top_bits));
    const words result = download(data);
    for (std::size_t s = 0; s + 1 < offsets.size(); ++s)
      ASSERT_TRUE(std::is_sorted(result.begin() + offsets[s], result.begin() + offsets[s + 1], by_top_bits)) << s;
    EXPECT_SAME(sorted_segments(result, offsets), sorted_segments(values, offsets));
  }
}

TEST(SegmentedSort, RunsWithoutRoomForACopy) {
  const words values = random_values<std::uint32_t>(120'000);
  const offsets_t offsets{5, 9, 9, 100, 70'001, 70'002, 90'000, 119'999};
  vector<std::uint32_t> data(values);
  const vector<int> bounds(offsets);
  context shared = default_queue().context();
  shared.set_memory_limit(shared.memory_stats().in_use + 100'000);
  const auto done = segmented_sort(data, bounds);
  EXPECT_OK(done);
  shared.set_memory_limit(~std::size_t{0});
  EXPECT_TRUE(done.report().fell_back);
  EXPECT_SAME(download(data), sorted_segments(values, offsets));
}

TEST(Segments, BadOffsetsAreOutOfRangeAndTouchNothingOutside) {
  constexpr int n = 20'000;
  const words values = random_values<std::uint32_t>(n + 128);
  for (const offsets_t& offsets : {offsets_t{0, 9, 8, n}, offsets_t{-1, 5}, offsets_t{0, 5, n + 1}, offsets_t{n, 0},
                                   offsets_t{0, 1 << 30, 7, 7}, random_between<int>(9000, -99, n + 99)}) {
    const vector<int> bounds(offsets);
    const auto expect_refusal = [&](const std::ptrdiff_t may_change, const auto& call) {
      vector<std::uint32_t> data(values);
      EXPECT_ERROR(call(data.begin() + 64, data.end() - 64), errc::out_of_range, "bound no segment");
      data.clear_error();
      words after = download(data);
      std::copy_n(values.begin() + 64, may_change, after.begin() + 64);
      EXPECT_SAME(after, values);
    };
    const vector<std::uint32_t> in(n);
    expect_refusal(0, [&](auto first, auto last) { return segmented_sort(first, last, bounds); });
    expect_refusal(
        0, [&](auto first, auto last) { return segmented_inclusive_scan(first, last, bounds, first, then_map); });
    expect_refusal(std::ssize(offsets) - 1,
                   [&](const auto& first, const auto&) { return segmented_reduce(in, bounds, first, 77U, then_map); });
  }
}

TEST(Segments, FailedOffsetsReachTheOutput) {
  const vector<std::uint32_t> in(4);
  vector<int> offsets(3);
  EXPECT_ERROR(copy(vector<int>(4), offsets), errc::out_of_range);
  const auto expect_marked = [](const auto& call) {
    vector<std::uint32_t> out(4);
    EXPECT_ERROR(call(out), errc::out_of_range, "copy");
    EXPECT_ERROR(to_host(out), errc::out_of_range, "copy");
  };
  expect_marked([&](auto& out) { return segmented_reduce(in, offsets, out, 77U, then_map); });
  expect_marked([&](auto& out) { return segmented_inclusive_scan(in, offsets, out, then_map); });
  expect_marked([&](auto& out) { return segmented_sort(out, offsets); });
}

TEST(Segments, ShortOutputsAreRefused) {
  const vector<std::uint32_t> in(4);
  const vector<int> offsets(offsets_t{0, 1, 2, 4});
  vector<std::uint32_t> out(2);
  EXPECT_ERROR(segmented_reduce(in, offsets, out, 77U, then_map), errc::out_of_range, "too short");
  EXPECT_ERROR(segmented_inclusive_scan(in, offsets, out, then_map), errc::out_of_range, "too short");
}

}  // namespace
}  // namespace volley::test
