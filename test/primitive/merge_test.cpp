// Merges, and sorts with a comparator.
#include <algorithm>
#include <array>
#include <boost/describe.hpp>
#include <cstdint>
#include <numeric>
#include <vector>

#include "primitive/orders.hpp"
#include "runtime/device_facts.hpp"
#include "support/support.hpp"

namespace volley::test::merges {
namespace {

template <class T, class Less>
std::vector<T> stably_sorted(std::vector<T> values, Less less) {
  std::stable_sort(values.begin(), values.end(), less);
  return values;
}

template <class T, class Less>
std::vector<T> merged(const std::vector<T>& first, const std::vector<T>& second, Less less) {
  std::vector<T> out(first.size() + second.size());
  std::merge(first.begin(), first.end(), second.begin(), second.end(), out.begin(), less);
  return out;
}

words sorted_words(std::size_t n, std::uint64_t seed, uint32_t low = 0, uint32_t high = UINT32_MAX) {
  return stably_sorted(random_between<uint32_t>(n, low, high, seed), by_top_bits);
}

/// A GPU has further shapes and kernels for larger sizes.
std::vector<std::size_t> sizes() {
  std::vector<std::size_t> all(std::begin(edge_sizes), std::end(edge_sizes));
  if (on_gpu()) all.insert(all.end(), {60'001, 1'500'001, 9'000'011});
  return all;
}

template <class T, class Less>
void expect_merge(const std::vector<T>& first, const std::vector<T>& second, Less less) {
  const vl::vector<T> a(first);
  const vl::vector<T> b(second);
  vl::vector<T> out(first.size() + second.size());
  EXPECT_FIRST_CHOICE(vl::merge(a, b, out, less));
  EXPECT_SAME(download(out), merged(first, second, less));
}

template <class T, class Less>
void expect_sort(const std::vector<T>& input, Less less) {
  vl::vector<T> data(input);
  EXPECT_FIRST_CHOICE(vl::sort(data, less));
  EXPECT_SAME(download(data), stably_sorted(input, less));
}

TEST(Merge, IsStableAtEverySize) {
  for (const std::size_t n : sizes()) {
    expect_merge(sorted_words(n / 3, 1), sorted_words(n - n / 3, 2), by_top_bits);
  }
}

TEST(Merge, TakesLopsidedInputs) {
  const words low = sorted_words(40'000, 1, 0, 1U << 30U);
  const words high = sorted_words(30'001, 2, 1U << 31U);
  const words few = sorted_words(3, 3);
  const words ties = sorted_words(35'000, 4, 0, 1000);
  for (const words& first : {words{}, low, high, few, ties}) {
    for (const words& second : {words{}, low, high, few, ties}) expect_merge(first, second, by_top_bits);
  }
}

TEST(Merge, StartsAndEndsInsideVectors) {
  const words first = sorted_words(50'000, 1);
  const words second = sorted_words(20'000, 2);
  const vl::vector<uint32_t> a(first);
  const vl::vector<uint32_t> b(second);
  vl::vector<uint32_t> out(70'000, 7U);
  EXPECT_FIRST_CHOICE(vl::merge(a.begin() + 3, a.end() - 5, b.begin() + 33, b.end() - 1, out.begin() + 9, by_top_bits));
  words expected(70'000, 7);
  std::merge(first.begin() + 3, first.end() - 5, second.begin() + 33, second.end() - 1, expected.begin() + 9,
             by_top_bits);
  EXPECT_SAME(download(out), expected);
}

TEST(Merge, ReadsLazyRanges) {
  const words second = sorted_words(40'000, 1, 0, 1U << 24U);
  const vl::vector<uint32_t> b(second);
  vl::vector<uint32_t> out(70'001);
  const auto spread = [](auto i) { return i * 500U; };
  EXPECT_FIRST_CHOICE(vl::merge(vl::views::transform(vl::views::iota(0U, 30'001U), spread), b, out, by_top_bits));
  words first(30'001);
  for (uint32_t i = 0; i < first.size(); ++i) first[i] = spread(i);
  EXPECT_SAME(download(out), merged(first, second, by_top_bits));
}

TEST(Merge, WritesOverAnInput) {
  const words first = sorted_words(30'000, 1);
  const words second = sorted_words(40'001, 2);
  words room = first;
  room.resize(70'001);
  vl::vector<uint32_t> a(room);
  const vl::vector<uint32_t> b(second);
  EXPECT_OK(vl::merge(a.begin(), a.begin() + 30'000, b.begin(), b.end(), a.begin(), by_top_bits));
  EXPECT_SAME(download(a), merged(first, second, by_top_bits));
}

TEST(MergeSort, IsStableAtEverySize) {
  for (const std::size_t n : sizes()) expect_sort(random_values<uint32_t>(n, n), by_top_bits);
}

TEST(MergeSort, TakesOrderedAndEqualKeys) {
  for (const std::size_t n : {20'011U, 150'001U}) {
    words input = sorted_words(n, 1);
    expect_sort(input, by_top_bits);
    std::ranges::reverse(input);
    expect_sort(input, by_top_bits);
    expect_sort(random_between<uint32_t>(n, 0, 1000), by_top_bits);
    expect_sort(random_between<uint32_t>(n, 0, 3U << 22U), by_top_bits);
  }
}

TEST(MergeSort, LeavesItsNeighboursAloneWithLittleMoreScratchThanData) {
  words expected = random_values<uint32_t>(100'000);
  vl::vector<uint32_t> data(expected);
  const auto sorted = vl::sort(data.begin() + 37, data.end() - 2, by_top_bits);
  std::stable_sort(expected.begin() + 37, expected.end() - 2, by_top_bits);
  EXPECT_SAME(download(data), expected);
  EXPECT_LE(sorted.report().scratch_bytes, 420'000U);
}

TEST(MergeSort, CarriesValues) {
  for (const std::size_t n : {33U, 70'001U}) {
    const words keys = random_values<uint32_t>(n);
    const auto values = random_values<std::uint8_t>(n, 2);
    words order(n);
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, by_top_bits, [&](uint32_t i) { return keys[i]; });
    std::vector<std::uint8_t> expected(n);
    std::ranges::transform(order, expected.begin(), [&](uint32_t i) { return values[i]; });

    vl::vector<uint32_t> device_keys(keys);
    vl::vector<std::uint8_t> device_values(values);
    const auto sorted = vl::sort_by_key(device_keys, device_values, by_top_bits);
    EXPECT_FIRST_CHOICE(sorted);
    EXPECT_LE(sorted.report().scratch_bytes, n * 5 * 105 / 100);
    EXPECT_SAME(download(device_keys), stably_sorted(keys, by_top_bits));
    EXPECT_SAME(download(device_values), expected);
  }
}

TEST(MergeSort, SortsAndMergesPendingSizes) {
  const words input = random_between<uint32_t>(on_gpu() ? 18'000'011 : 200'003, 0, UINT32_MAX - 1);
  const words other = sorted_words(5000, 2);
  const vl::vector<uint32_t> in(input);
  const vl::vector<uint32_t> second(other);
  for (const uint32_t limit : {0U, UINT32_MAX / 100, UINT32_MAX / 3}) {
    vl::vector<uint32_t> kept(input.size(), 7U);
    vl::vector<uint32_t> out(input.size() + other.size(), 7U);
    const auto end = vl::copy_if(in, kept, vl::_1 < limit);
    const auto sorted = vl::sort(kept.begin(), end, by_top_bits);
    EXPECT_FIRST_CHOICE(vl::merge(kept.begin(), end, second.begin(), second.end(), out.begin(), by_top_bits));
    EXPECT_FIRST_CHOICE(sorted);

    words expected;
    std::ranges::copy_if(input, std::back_inserter(expected), [&](uint32_t x) { return x < limit; });
    expected = stably_sorted(expected, by_top_bits);
    words all = merged(expected, other, by_top_bits);
    expected.resize(kept.size(), 7);
    all.resize(out.size(), 7);
    EXPECT_SAME(download(kept), expected);
    EXPECT_SAME(download(out), all);
  }
}

template <std::size_t Bytes>
struct record {
  uint32_t key;
  std::array<uint32_t, Bytes / 4 - 1> rest;

  bool operator==(const record&) const = default;
  BOOST_DESCRIBE_CLASS(record, (), (key, rest), (), ())
};

template <std::size_t Bytes>
void expect_records_sorted(std::size_t n) {
  using element = record<Bytes>;
  const words keys = random_between<uint32_t>(n, 0, 500);
  std::vector<element> input(n);
  for (uint32_t i = 0; i < n; ++i) {
    input[i].key = keys[i];
    std::iota(input[i].rest.begin(), input[i].rest.end(), i);
  }
  const auto by_key = [](auto left, auto right) { return !(left[&element::key] >= right[&element::key]); };
  vl::vector<element> data(input);
  vl::vector<element> out(n, vl::uninitialized);
  const auto middle = data.begin() + static_cast<std::ptrdiff_t>(n / 3);
  EXPECT_OK(vl::sort(data.begin(), middle, by_key));
  EXPECT_OK(vl::sort(middle, data.end(), by_key));
  EXPECT_OK(vl::merge(data.begin(), middle, middle, data.end(), out.begin(), by_key));
  std::ranges::stable_sort(input, {}, &element::key);
  EXPECT_SAME(download(out), input);
}

TEST(MergeSort, SortsAndMergesStructs) {
  expect_records_sorted<12>(50'003);
  expect_records_sorted<256>(3001);
}

TEST(MergeSort, SortsAndMergesStructsTooLargeForLocalMemory) { expect_records_sorted<1024>(301); }

TEST(MergeSort, ShowsTheComparatorOnlyElementsWhateverItAnswers) {
  constexpr uint32_t first = 1'000'000'007;
  vl::vector<uint32_t> strays(1);
  for (const uint32_t n : {33U, 6145U, 70'001U}) {
    words input(n + 8, 7);
    std::iota(input.begin() + 4, input.end() - 4, first);
    for (const uint32_t rule : {0U, 1U, 2U, 3U}) {
      const auto order = watchful_order(strays, first, first + n - 1, rule);
      vl::vector<uint32_t> data(input);
      vl::vector<uint32_t> out(input);
      EXPECT_OK(vl::sort(data.begin() + 4, data.end() - 4, order));
      EXPECT_OK(
          vl::merge(data.begin() + 4, data.begin() + 20, data.begin() + 20, data.end() - 4, out.begin() + 4, order));
      const words result = download(out);
      const auto is_element = [&](uint32_t x) { return x - first < n; };
      EXPECT_TRUE(std::all_of(result.begin() + 4, result.end() - 4, is_element));
      EXPECT_EQ(std::ranges::count(result, 7U), 8);
      EXPECT_EQ(std::ranges::count(download(data), 7U), 8);
      if (rule == 0) {
        EXPECT_TRUE(std::equal(result.begin(), result.end(), input.rbegin()));
      } else if (rule == 2) {
        EXPECT_SAME(result, input);
      }
    }
  }
  EXPECT_EQ(download(strays), words{0});
}

TEST(MergeSort, SortsAndMergesMoreThanFourBillionBytes) {
  if (!on_gpu() || detail::facts_of(vl::default_queue().device().native()).max_buffer_bytes < 5'000'000'000) {
    GTEST_SKIP() << "takes a large GPU";
  }
  // Every byte comes equally often, so the sorted bytes are known.
  constexpr std::uint64_t each = (1U << 24U) + 4099;
  const auto positions = vl::views::iota(std::uint64_t{0}, 256 * each);
  const auto descending = [](auto left, auto right) { return !((left ^ 255) >= (right ^ 255)); };
  const auto is_wrong = [=](auto at) { return vl::get<0>(at) != 255 - vl::get<1>(at) / each; };
  vl::vector<std::uint8_t> data(256 * each, vl::uninitialized);
  vl::vector<std::uint8_t> out(data.size(), vl::uninitialized);
  vl::transform(positions, data, [](auto i) { return vl::cast<std::uint8_t>(i * 77U); });
  const auto middle = data.begin() + 1024;
  vl::sort(data.begin(), middle, descending);
  vl::sort(middle, data.end(), descending);
  vl::merge(data.begin(), middle, middle, data.end(), out.begin(), descending);
  EXPECT_EQ(value_of(vl::count_if(vl::views::zip(out, positions), is_wrong)), 0U);
}

}  // namespace
}  // namespace volley::test::merges
