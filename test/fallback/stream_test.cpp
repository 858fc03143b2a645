// Host ranges that do not fit the device.
#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <numeric>
#include <string>
#include <vector>

#include "fallback/workload.hpp"
#include "support/elements.hpp"
#include "support/memory.hpp"
#include "support/pose.hpp"
#include "support/support.hpp"
#include "support/twin.hpp"

namespace volley::test {
namespace {

template <class Future>
testing::AssertionResult streamed(const Future& call) {
  if (auto outcome = succeeded(call); !outcome) return outcome;
  const call_report report = call.report();
  if (report.fell_back && report.strategy.find("streamed") != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it was not streamed: " << report.strategy;
}

/// The same elements as one of the three kinds of host range.
class host_data {
 public:
  enum class kind : std::uint8_t { plain, borrowed, pinned };

  host_data(kind which, const words& elements) : which_(which), pageable_(elements), pinned_(elements) {}

  [[nodiscard]] range<word> all() {
    if (which_ == kind::borrowed) return borrow(pageable_);
    return which_ == kind::plain ? subrange(pageable_.begin(), pageable_.end())
                                 : subrange(pinned_.begin(), pinned_.end());
  }
  [[nodiscard]] words read() const {
    return which_ == kind::pinned ? words(pinned_.begin(), pinned_.end()) : pageable_;
  }

 private:
  kind which_;
  words pageable_;
  pinned_vector<word> pinned_;
};

class Stream : public testing::TestWithParam<host_data::kind> {
 protected:
  const words input = random_values<word>(size);
  host_data in{GetParam(), input};
  host_data out{GetParam(), words(size)};
  words expected = words(size);
  spare_memory limit{bytes / 4};
};

std::string kind_name(const testing::TestParamInfo<host_data::kind>& which) {
  return std::array{"Plain", "Borrowed", "Pinned"}.at(which.index);
}

INSTANTIATE_TEST_SUITE_P(Memory, Stream,
                         testing::Values(host_data::kind::plain, host_data::kind::borrowed, host_data::kind::pinned),
                         kind_name);

TEST_P(Stream, FillsAndTransforms) {
  EXPECT_TRUE(streamed(volley::fill(out.all(), 9U)));
  EXPECT_SAME(out.read(), words(size, 9));
  const auto apart = volley::transform(in.all(), out.all(), triple);
  EXPECT_TRUE(streamed(apart));
  EXPECT_LE(apart.report().scratch_bytes, bytes / 4);
  EXPECT_TRUE(streamed(volley::transform(in.all(), in.all(), triple)));
  std::ranges::transform(input, expected.begin(), triple);
  EXPECT_SAME(out.read(), expected);
  EXPECT_SAME(in.read(), expected);
}

TEST_P(Stream, TakesTwoPartsOfOneRangeAndShiftsEitherWay) {
  for (const auto& [from, to] : {std::pair(0, 100'001), std::pair(1, 0), std::pair(0, 1), std::pair(0, 30'001)}) {
    host_data data(GetParam(), input);
    const auto first = data.all().begin();
    EXPECT_TRUE(streamed(volley::transform(first + from, first + from + 100'000, first + to, triple)));
    expected = input;
    std::transform(input.begin() + from, input.begin() + from + 100'000, expected.begin() + to, triple);
    EXPECT_SAME(data.read(), expected);
  }
}

TEST_P(Stream, ReducesAndScansInAChain) {
  const auto sum = volley::reduce(views::transform(in.all(), triple));
  EXPECT_TRUE(streamed(volley::exclusive_scan(in.all(), out.all(), sum)));
  EXPECT_TRUE(streamed(sum));
  std::exclusive_scan(input.begin(), input.end(), expected.begin(), 3 * std::reduce(input.begin(), input.end()));
  EXPECT_SAME(out.read(), expected);

  volley::inclusive_scan(out.all(), out.all());
  EXPECT_TRUE(streamed(volley::inclusive_scan(out.all(), out.all())));
  for (int round = 0; round < 2; ++round) std::inclusive_scan(expected.begin(), expected.end(), expected.begin());
  EXPECT_SAME(out.read(), expected);
}

TEST_P(Stream, SelectsToTheHostAndInPlace) {
  const auto kept = std::ranges::copy_if(input, expected.begin(), is_odd).out - expected.begin();
  const range<word> to = out.all();
  const auto end = volley::copy_if(in.all(), to, is_odd);
  EXPECT_TRUE(streamed(end));
  EXPECT_EQ(value_of(end) - to.begin(), kept);
  EXPECT_SAME(out.read(), expected);

  EXPECT_TRUE(streamed(volley::copy_if(in.all(), in.all(), is_odd)));
  std::copy(input.begin() + kept, input.end(), expected.begin() + kept);
  EXPECT_SAME(in.read(), expected);
}

TEST_P(Stream, SortsKeys) {
  EXPECT_TRUE(streamed(volley::sort(in.all())));
  expected = input;
  std::ranges::sort(expected);
  EXPECT_SAME(in.read(), expected);
}

TEST_P(Stream, StopsAtAPendingEnd) {
  constexpr std::size_t length = 77'777;
  const range<word> all = in.all();
  const auto part = subrange(
      all.begin(), volley::copy_n(all.begin(), count_if(views::iota(std::size_t{0}, size), _1 < length), all.begin()));
  EXPECT_EQ(value_of(volley::reduce(part)), std::reduce(input.begin(), input.begin() + length));
  EXPECT_OK(volley::inclusive_scan(part, out.all()));
  std::inclusive_scan(input.begin(), input.begin() + length, expected.begin());
  EXPECT_SAME(out.read(), expected);
  EXPECT_OK(volley::sort(part));
  expected = input;
  std::sort(expected.begin(), expected.begin() + length);
  EXPECT_SAME(in.read(), expected);
}

TEST(Streaming, BorrowedAndPinnedRangesDoNotWait) {
  const words input = random_values<word>(size);
  words borrowed = input;
  pinned_vector<word> pinned(size);
  vector<word> kept(size);
  const auto chain = [&] {
    volley::transform(borrow(borrowed), pinned, triple);
    volley::inclusive_scan(pinned, pinned);
    volley::transform(pinned, borrow(borrowed), triple);
    return volley::copy_if(borrow(borrowed), kept, is_odd);
  };
  const spare_memory limit(bytes / 4);
  ASSERT_OK(chain());
  borrowed = input;
  hold held(default_queue());
  const auto end = chain();
  EXPECT_FALSE(end.ready());
  EXPECT_SAME(borrowed, input);
  held.release();
  EXPECT_TRUE(streamed(end));

  words expected(size);
  std::transform_inclusive_scan(input.begin(), input.end(), expected.begin(), std::plus<>{}, triple);
  std::ranges::transform(expected, expected.begin(), triple);
  EXPECT_SAME(borrowed, expected);
  std::erase_if(expected, std::not_fn(is_odd));
  EXPECT_SAME(download(kept.begin(), end), expected);
}

TEST(Streaming, KeepsTheOrderOfANonCommutativeOperator) {
  const std::vector<affine> maps = random_maps(size);
  std::vector<affine> scanned(size);
  std::vector<affine> expected(size);
  std::inclusive_scan(maps.begin(), maps.end(), expected.begin(), compose_on_host);
  const spare_memory limit(bytes / 4);
  EXPECT_TRUE(streamed(volley::inclusive_scan(maps, scanned, compose)));
  EXPECT_SAME(scanned, expected);
  EXPECT_EQ(value_of(volley::reduce(maps, affine{}, compose)), expected.back());
}

// With the least memory the runs take several rounds to merge, and their sample is streamed too.
TEST(Streaming, SortsStablyByKeyWithAnyComparator) {
  words sorted = random_values<word>(size, 2);
  std::ranges::sort(sorted);
  const words descending(sorted.rbegin(), sorted.rend());
  for (const words& input : {random_values<word>(size), sorted, descending, words(size, 5)}) {
    words expected(size);
    std::iota(expected.begin(), expected.end(), 0U);
    const words positions = expected;
    std::ranges::stable_sort(expected, by_top_bits, [&](word position) { return input[position]; });
    for (const std::size_t spare : {bytes / 2, bytes / 16}) {
      words keys = input;
      words values = positions;
      const spare_memory limit(spare);
      EXPECT_TRUE(streamed(volley::stable_sort_by_key(keys, values, by_top_bits)));
      EXPECT_SAME(values, expected);
      EXPECT_TRUE(std::ranges::equal(keys, expected, {}, {}, [&](word position) { return input[position]; }));
    }
  }
}

TEST_P(Stream, CountsSamples) {
  host_data counts(GetParam(), words(64, 1));
  EXPECT_TRUE(streamed(volley::histogram(in.all(), counts.all(), 0U, std::uint64_t{1} << 32U)));
  expected.assign(64, 0);
  for (const word sample : input) ++expected[sample >> 26U];
  EXPECT_SAME(counts.read(), expected);
}

TEST_P(Stream, FindsTheExtremes) {
  const range<word> all = in.all();
  const auto found = volley::minmax_element(all);
  EXPECT_TRUE(streamed(found));
  const auto [least, most] = std::minmax_element(input.begin(), input.end());
  EXPECT_EQ(value_of(found).first - all.begin(), least - input.begin());
  EXPECT_EQ(value_of(found).second - all.begin(), most - input.begin());
}

TEST_P(Stream, TakesLazyRangesWithGapsAndInReverse) {
  const range<word> all = out.all();
  const auto sources = views::reverse(in.all());
  EXPECT_TRUE(streamed(volley::copy_n(sources.begin(), size / 2 + 1, views::stride(all, 2))));
  for (std::size_t i = 0; i <= size / 2; ++i) expected[2 * i] = input[size - 1 - i];
  EXPECT_SAME(out.read(), expected);
}

TEST(Streaming, AShortOutputIsOutOfRange) {
  const words input(size, 1);
  words out(size + 1);
  const spare_memory limit(bytes / 4);
  EXPECT_ERROR(volley::copy_if(input, std::span(out).first(size - 1), is_odd), errc::out_of_range);
  EXPECT_EQ(out[size - 1], 0U);
}

TEST(Streaming, WithNoMemoryAtAllTheCallIsRefused) {
  const words input = random_values<word>(size);
  words data = input;
  const spare_memory limit(0);
  EXPECT_ERROR(volley::sort(data), errc::out_of_memory, "memory limit");
  EXPECT_ERROR(volley::transform(data, data, triple), errc::out_of_memory, "memory limit");
  EXPECT_SAME(data, input);
}

void expect_all_stream(const command_queue& queue) {
  const words input = random_values<word>(size);
  const auto sum = volley::reduce(input, queue);
  EXPECT_TRUE(streamed(sum));
  EXPECT_EQ(value_of(sum), std::reduce(input.begin(), input.end()));

  words out(size);
  words expected(size);
  EXPECT_TRUE(streamed(volley::inclusive_scan(input, out, queue)));
  std::inclusive_scan(input.begin(), input.end(), expected.begin());
  EXPECT_SAME(out, expected);

  EXPECT_TRUE(streamed(volley::sort(out, queue)));
  std::ranges::sort(expected);
  EXPECT_SAME(out, expected);

  EXPECT_TRUE(streamed(volley::copy_if(input, out, is_odd, queue)));
  std::ranges::copy_if(input, expected.begin(), is_odd);
  EXPECT_SAME(out, expected);
}

TEST(Streaming, TheLargestBufferIsASeventhAndTheDeviceHalf) {
  expect_all_stream(twin({.memory_bytes = bytes / 2, .largest_buffer = bytes / 7}).queue());
}

TEST(Streaming, OnlyTheDriverKnowsThatMemoryIsShort) {
  const buffer_ledger crowded(bytes / 3, default_device().is_cpu());
  expect_all_stream(twin().queue());
}

struct large_element {
  word key;
  std::array<word, 63> payload;
  bool operator==(const large_element&) const = default;
};
BOOST_DESCRIBE_STRUCT(large_element, (), (key, payload))
static_assert(sizeof(large_element) == 256);

TEST(Streaming, LargeElementsInGroupsOfThirtyTwo) {
  if (has_widest_lanes()) GTEST_SKIP() << "a group would be less than a sub-group";
  const twin device({.largest_group = 32});
  const command_queue& queue = device.queue();
  std::vector<large_element> expected;
  for (const word bits : random_values<word>(5003)) {
    expected.push_back({bits % 100, {}});
    expected.back().payload.fill(bits);
  }
  std::vector<large_element> on_host = expected;
  vector<large_element> on_device(expected, queue);
  const auto by_key = [](auto left, auto right) { return left[&large_element::key] < right[&large_element::key]; };
  const auto is_low = _1[&large_element::key] % 3U == 0U;

  const spare_memory limit(expected.size() * sizeof(large_element) / 4, queue);
  EXPECT_TRUE(streamed(volley::stable_sort(on_host, by_key, queue)));
  EXPECT_OK(volley::stable_sort(on_device, by_key));
  std::ranges::stable_sort(expected, {}, &large_element::key);
  EXPECT_TRUE(on_host == expected);

  const auto end = volley::copy_if(on_device, on_device, is_low);
  std::erase_if(expected, [](const large_element& each) { return each.key % 3 != 0; });
  EXPECT_TRUE(download(on_device.begin(), end) == expected);
}

}  // namespace
}  // namespace volley::test
