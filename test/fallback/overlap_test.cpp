// Maps, scans and selects whose output overlaps their input, with little memory to spare.
#include <algorithm>
#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

#include "fallback/workload.hpp"
#include "support/elements.hpp"
#include "support/memory.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

constexpr std::size_t a_twentieth = bytes / 20;
constexpr std::size_t next_to_none = 2048;

bool mentions(const std::string& strategy, const char* part) { return strategy.find(part) != std::string::npos; }

TEST(Overlap, ShiftsEitherWayByAnyDistance) {
  const words input = random_values<word>(size);
  for (const std::ptrdiff_t distance : {1, 5001, 100'001}) {
    for (const std::size_t spare : {a_twentieth, next_to_none}) {
      vector<word> data(input);
      words expected = input;
      const auto left = [&] { return volley::copy(data.begin() + distance, data.end(), data.begin()); };
      EXPECT_PRED2(mentions, strategy_within(spare, left), "in chunks");
      std::shift_left(expected.begin(), expected.end(), distance);
      EXPECT_SAME(download(data), expected);

      const auto right = [&] { return volley::copy(data.begin(), data.end() - distance, data.begin() + distance); };
      EXPECT_PRED2(mentions, strategy_within(spare, right), "in chunks");
      std::shift_right(expected.begin(), expected.end(), distance);
      EXPECT_SAME(download(data), expected);
    }
  }
}

TEST(Overlap, ReadsBothNeighboursOfAnElement) {
  const words input = random_values<word>(size);
  vector<word> data(input);
  strategy_within(a_twentieth, [&] {
    return volley::transform(data.begin(), data.end() - 2, data.begin() + 2, data.begin() + 1, _1 + _2);
  });
  words expected = input;
  for (std::size_t i = 1; i + 1 < size; ++i) expected[i] = input[i - 1] + input[i + 1];
  EXPECT_SAME(download(data), expected);
}

TEST(Overlap, TakesDifferencesInPlace) {
  words expected = random_values<word>(size);
  vector<word> data(expected);
  EXPECT_PRED2(mentions, strategy_within(a_twentieth, [&] { return volley::adjacent_difference(data, data); }),
               "in chunks");
  std::adjacent_difference(expected.begin(), expected.end(), expected.begin());
  EXPECT_SAME(download(data), expected);
}

TEST(Overlap, ReversesOntoItself) {
  words expected = random_values<word>(size);
  vector<word> data(expected);
  const auto backwards = views::reverse(data);
  strategy_within(a_twentieth, [&] { return volley::copy(backwards, data); });
  std::ranges::reverse(expected);
  EXPECT_SAME(download(data), expected);
}

TEST(Overlap, ScansInPlaceWithATwentiethOrNothingToSpare) {
  for (const std::size_t spare : {a_twentieth, std::size_t{0}}) {
    words expected = random_values<word>(size);
    vector<word> data(expected);
    const spare_memory limit(spare);
    EXPECT_OK(volley::inclusive_scan(data, data));
    std::inclusive_scan(expected.begin(), expected.end(), expected.begin());
    EXPECT_SAME(download(data), expected);
  }
}

TEST(Overlap, ScansOntoAShiftedRangeInOrder) {
  const std::vector<affine> input = random_maps(size);
  // The last is further than the buffers reach.
  for (const auto& [from, to] : {std::pair(3, 0), std::pair(0, 3), std::pair(0, 50'001)}) {
    const std::ptrdiff_t length = size - 50'001;
    vector<affine> data(input);
    strategy_within(a_twentieth, [&, from = from, to = to] {
      return volley::inclusive_scan(data.begin() + from, data.begin() + from + length, data.begin() + to, compose);
    });
    std::vector<affine> expected = input;
    std::inclusive_scan(input.begin() + from, input.begin() + from + length, expected.begin() + to, compose_on_host);
    EXPECT_SAME(download(data), expected);
  }
}

TEST(Overlap, SelectsInPlaceAndApartWithATwentiethToSpare) {
  const words input = random_values<word>(size);
  words expected;
  std::ranges::copy_if(input, std::back_inserter(expected), is_odd);
  for (const std::size_t spare : {a_twentieth, next_to_none}) {
    vector<word> data(input);
    vector<word> apart(size);
    const spare_memory limit(spare);
    EXPECT_EQ(value_of(volley::copy_if(data, apart, is_odd)) - apart.begin(), std::ssize(expected));
    EXPECT_EQ(value_of(volley::copy_if(data, data, is_odd)) - data.begin(), std::ssize(expected));
    EXPECT_SAME(download(apart.begin(), apart.begin() + std::ssize(expected)), expected);
    EXPECT_SAME(download(data.begin(), data.begin() + std::ssize(expected)), expected);
  }
}

TEST(Overlap, TakesPendingSizes) {
  const words input = random_values<word>(size);
  for (const std::ptrdiff_t length : {1, 123'457}) {
    vector<word> data(input);
    const auto last = pending_position(data.begin(), static_cast<std::size_t>(length), size);
    const auto tail = subrange(data.begin() + 1, last);
    words expected = input;
    const spare_memory limit(a_twentieth);

    EXPECT_OK(volley::exclusive_scan(tail, data, 7U));
    std::exclusive_scan(input.begin() + 1, input.begin() + length, expected.begin(), 7U);
    EXPECT_SAME(download(data), expected);

    const words scanned = expected;
    const auto end = std::copy_if(scanned.begin() + 1, scanned.begin() + length, expected.begin(), is_odd);
    EXPECT_EQ(value_of(volley::copy_if(tail, data, is_odd)) - data.begin(), end - expected.begin());
    EXPECT_SAME(download(data), expected);
  }
}

// Each host range is copied to the device on its own, so only its addresses tell that it overlaps another.
TEST(Overlap, IsSeenBetweenHostRanges) {
  words host{1, 2, 4, 8, 16};
  EXPECT_OK(volley::rotate_copy(host.begin(), host.begin() + 2, host.end(), host.begin()));
  EXPECT_SAME(host, (words{4, 8, 16, 1, 2}));
  host = {1, 3, 9, 27, 81};
  EXPECT_OK(volley::adjacent_difference(host.begin() + 1, host.end(), host.begin()));
  EXPECT_SAME(host, (words{3, 6, 18, 54, 81}));

  EXPECT_ERROR(volley::swap_ranges(host.begin(), host.begin() + 3, host.begin() + 2), errc::invalid_argument,
               "overlap");
  EXPECT_ERROR(volley::sort_by_key(host.begin(), host.begin() + 3, host.begin() + 2), errc::invalid_argument,
               "overlap");
  EXPECT_OK(volley::swap_ranges(host.begin(), host.begin() + 2, host.begin() + 2));
  EXPECT_SAME(host, (words{18, 54, 3, 6, 81}));
  default_queue().finish();
}

TEST(Overlap, WithNoMemoryAtAllAShiftIsRefusedAndOrElseTakesOver) {
  const words input = random_values<word>(size);
  vector<word> data(input);
  const spare_memory limit(0);
  error refusal;
  const auto done = volley::copy(data.begin() + 1, data.end(), data.begin()).or_else([&](const error& why) {
    refusal = why;
    return volley::copy(data, data);
  });
  EXPECT_OK(done);
  EXPECT_TRUE(refusal == errc::out_of_memory) << refusal.message();
  EXPECT_SAME(download(data), input);
}

}  // namespace
}  // namespace volley::test
