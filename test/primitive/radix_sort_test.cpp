#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <numeric>
#include <vector>

#include "core/context_state.hpp"
#include "support/support.hpp"

namespace volley::test::radix {
namespace {

using std::int16_t, std::int32_t, std::int64_t, std::size_t, std::uint32_t, std::uint64_t, std::uint8_t;

/// More than one tile or chunk on every device.
constexpr size_t many = 100'003;

template <class T>
bool nans_last(T left, T right) {
  return left < right || (!std::isnan(left) && std::isnan(right));
}

std::vector<uint32_t> positions(size_t n) {
  std::vector<uint32_t> all(n);
  std::iota(all.begin(), all.end(), 0U);
  return all;
}

/// Where each element of the sorted keys comes from.
template <class T>
std::vector<uint32_t> stable_order(const std::vector<T>& keys, bool descending = false) {
  std::vector<uint32_t> order = positions(keys.size());
  std::stable_sort(order.begin(), order.end(), [data = keys.data(), descending](uint32_t left, uint32_t right) {
    return descending ? nans_last(data[right], data[left]) : nans_last(data[left], data[right]);
  });
  return order;
}

template <class T>
std::vector<T> permuted(const std::vector<T>& elements, const std::vector<uint32_t>& order) {
  std::vector<T> result = elements;
  std::ranges::transform(order, result.begin(), [&](uint32_t from) { return elements[from]; });
  return result;
}

/// Tells apart what `==` does not: NaNs, and the two zeros.
template <class T>
auto bits_of(const std::vector<T>& keys) {
  if constexpr (std::floating_point<T>) {
    using word = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;
    std::vector<word> bits(keys.size());
    std::ranges::transform(keys, bits.begin(), [](T key) { return std::bit_cast<word>(key); });
    return bits;
  } else {
    return keys;
  }
}

template <class T>
void expect_sorts(const std::vector<T>& input, bool descending = false) {
  vl::vector<T> keys(input);
  EXPECT_FIRST_CHOICE(descending ? vl::sort(keys, std::greater<>{}) : vl::sort(keys));
  EXPECT_SAME(bits_of(download(keys)), bits_of(permuted(input, stable_order(input, descending))));
}

template <class T, class V>
void expect_sorts_by_key(const std::vector<T>& input, const std::vector<V>& payload, bool descending = false) {
  vl::vector<T> keys(input);
  vl::vector<V> values(payload);
  EXPECT_FIRST_CHOICE(descending ? vl::sort_by_key(keys, values, std::greater<>{}) : vl::sort_by_key(keys, values));
  const std::vector<uint32_t> order = stable_order(input, descending);
  EXPECT_SAME(bits_of(download(keys)), bits_of(permuted(input, order)));
  EXPECT_SAME(download(values), permuted(payload, order));
}

template <class T>
void expect_stable_both_ways(const std::vector<T>& input) {
  for (const bool descending : {false, true}) {
    SCOPED_TRACE(descending ? "descending" : "ascending");
    expect_sorts_by_key(input, positions(input.size()), descending);
  }
}

/// Random numbers, a third of them replaced by those that an order on bits would misplace.
template <class T>
std::vector<T> awkward_floats(size_t n) {
  using limits = std::numeric_limits<T>;
  const std::array<T, 6> awkward{
      0, limits::quiet_NaN(), limits::signaling_NaN(), limits::infinity(), limits::denorm_min(), limits::max()};
  std::vector<T> keys = random_values<T>(n);
  for (size_t i = 0; i < n; i += 3) keys[i] = std::copysign(awkward.at(i / 3 % awkward.size()), keys[i]);
  return keys;
}

TEST(RadixSort, SortsAtEverySize) {
  for (const size_t n : edge_sizes) {
    SCOPED_TRACE(n);
    expect_sorts(random_values<uint32_t>(n));
    expect_sorts_by_key(random_between<uint32_t>(n, 0, 70'000), positions(n));
  }
}

// A GPU takes its largest tiles only for millions of keys.
TEST(RadixSort, SortsMillions) {
  constexpr size_t n = 4'200'001;
  constexpr uint32_t odd = 2'654'435'761U;
  constexpr uint32_t spacing = 1021;
  // The key at i is `spacing` times a rank, and i * odd % n visits each rank once.
  std::vector<uint32_t> input(n);
  std::vector<uint32_t> sorted(n);
  std::vector<uint32_t> order(n);
  for (uint32_t i = 0; i < n; ++i) {
    const auto rank = static_cast<uint32_t>(uint64_t{i} * odd % n);
    sorted[rank] = input[i] = rank * spacing;
    order[rank] = i;
  }
  vl::vector<uint32_t> alone(input);
  vl::vector<uint32_t> keys(input);
  vl::vector<uint32_t> values(positions(n));
  EXPECT_FIRST_CHOICE(vl::sort(alone));
  EXPECT_FIRST_CHOICE(vl::sort_by_key(keys, values));
  EXPECT_SAME(download(alone), sorted);
  EXPECT_SAME(download(keys), sorted);
  EXPECT_SAME(download(values), order);
}

// Which passes run, and whether a CPU splits into buckets, depends on the keys.
TEST(RadixSort, IsStableOnAnySpreadOfKeys) {
  const std::vector<uint32_t> random = random_values<uint32_t>(many);
  const std::vector<std::pair<const char*, std::function<uint32_t(uint32_t)>>> spreads{
      {"all equal", [](uint32_t) { return ~0U; }},
      {"sorted", [](uint32_t i) { return i / 2; }},
      {"reversed", [](uint32_t i) { return ~i; }},
      {"few values", [&](uint32_t i) { return random[random[i] % 5]; }},
      {"only the top byte varies", [&](uint32_t i) { return random[i] << 24; }},
      {"a middle byte is fixed", [&](uint32_t i) { return random[i] | 0xff00U; }},
      {"mostly small", [&](uint32_t i) { return random[i] >> (i % 8 == 0 ? 0 : 20); }},
      {"one outlier", [&](uint32_t i) { return i == 12'345 ? ~0U : random[i] % 100'000; }},
  };
  for (const auto& [name, key_at] : spreads) {
    SCOPED_TRACE(name);
    std::vector<uint32_t> keys = positions(many);
    std::ranges::transform(keys, keys.begin(), key_at);
    expect_sorts_by_key(keys, positions(many));
  }
}

TEST(RadixSort, OrdersSignedIntegers) {
  expect_stable_both_ways(random_values<int32_t>(1000));
  expect_stable_both_ways(random_between<int32_t>(many, -500, 500));
  expect_sorts(random_values<int16_t>(many), true);
}

TEST(RadixSort, OrdersLongKeys) {
  std::vector<int64_t> keys = random_values<int64_t>(many);
  expect_sorts(keys);
  // Leading bits alone no longer tell them apart.
  for (size_t i = 0; i < many; ++i) keys[i] = keys[i % 64] / 1024 * 1024 + keys[i] % 1024;
  expect_sorts(keys, true);
}

TEST(RadixSort, OrdersBytesAndBools) {
  expect_stable_both_ways(random_values<std::int8_t>(many));

  const std::vector<uint8_t> coins = random_between<uint8_t>(many, 0, 1);
  vl::vector<bool> keys(many);
  vl::vector<uint32_t> values(positions(many));
  vl::copy(vl::vector<uint8_t>(coins), keys);
  EXPECT_FIRST_CHOICE(vl::sort_by_key(keys, values));
  EXPECT_SAME(download(values), stable_order(coins));
}

TEST(RadixSort, PutsNansLastAndKeepsEveryBit) {
  expect_stable_both_ways(awkward_floats<float>(1000));
  expect_stable_both_ways(awkward_floats<float>(many));
  expect_stable_both_ways(random_values<float>(many));
  expect_stable_both_ways(awkward_floats<double>(many));
}

template <class V>
void expect_moves_arrays() {
  std::vector<V> payload(many);
  for (size_t i = 0; i < many; ++i)
    std::iota(payload[i].begin(), payload[i].end(), static_cast<typename V::value_type>(i));
  expect_sorts_by_key(random_between<uint32_t>(many, 0, 1000), payload);
}

TEST(RadixSort, MovesValuesOfAnySize) {
  expect_moves_arrays<std::array<uint8_t, 3>>();
  expect_moves_arrays<std::array<uint32_t, 4>>();
  expect_moves_arrays<std::array<uint32_t, 9>>();
}

TEST(RadixSort, LeavesItsNeighboursAlone) {
  for (const std::ptrdiff_t n : {100, 100'003}) {
    SCOPED_TRACE(n);
    const std::vector<uint32_t> input = random_values<uint32_t>(static_cast<size_t>(n) + 8);
    vl::vector<uint32_t> keys(input);
    vl::vector<uint32_t> values(positions(input.size()));
    EXPECT_FIRST_CHOICE(vl::sort_by_key(keys.begin() + 3, keys.begin() + 3 + n, values.begin() + 5));

    std::vector<uint32_t> sorted = input;
    std::sort(sorted.begin() + 3, sorted.begin() + 3 + n);
    std::vector<uint32_t> order = positions(input.size());
    std::stable_sort(order.begin() + 5, order.begin() + 5 + n,
                     [&](uint32_t left, uint32_t right) { return input[left - 2] < input[right - 2]; });
    EXPECT_SAME(download(keys), sorted);
    EXPECT_SAME(download(values), order);
  }
}

TEST(RadixSort, TakesAPendingSize) {
  constexpr size_t bound = 600'011;
  const std::vector<uint32_t> input = random_values<uint32_t>(bound);
  const vl::vector<uint32_t> source(input);
  for (const uint32_t limit : {0U, 1U << 16, ~0U / 100, ~0U / 4 * 3}) {
    SCOPED_TRACE(limit);
    vl::vector<uint32_t> keys(input);
    EXPECT_FIRST_CHOICE(vl::sort(keys.begin(), vl::copy_if(source, keys.begin(), vl::_1 < limit)));

    std::vector<uint32_t> expected = input;
    std::sort(expected.begin(),
              std::ranges::copy_if(input, expected.begin(), [&](uint32_t key) { return key < limit; }).out);
    EXPECT_SAME(download(keys), expected);
  }
}

TEST(RadixSort, SortsThroughLazyRanges) {
  const std::vector<uint32_t> input = random_between<uint32_t>(many, 0, 1000);
  vl::vector<uint32_t> keys(input);
  vl::vector<uint32_t> first(positions(many));
  vl::vector<uint32_t> second(input);
  EXPECT_FIRST_CHOICE(vl::sort_by_key(keys, vl::views::zip(first, second)));
  const std::vector<uint32_t> order = stable_order(input);
  EXPECT_SAME(download(keys), permuted(input, order));
  EXPECT_SAME(download(first), order);
  EXPECT_SAME(download(second), permuted(input, order));
}

TEST(RadixSort, NeedsLittleMoreScratchThanTheData) {
  constexpr size_t n = size_t{1} << 22;
  constexpr double bytes = n * sizeof(uint32_t);
  vl::vector<uint32_t> keys(n);
  vl::vector<uint32_t> values(n);
  // A tile has 2 KiB in the look-back's tables, and only NVIDIA's tiles dwarf that.
  const detail::kernel_choice& kernels = detail::inside::state(default_queue().context())->kernels;
  const bool has_small_tiles = kernels.first != detail::family::cpu && kernels.allowed.lanes != detail::dialect::ptx;
  EXPECT_LE(static_cast<double>(vl::sort(keys).report().scratch_bytes), (has_small_tiles ? 1.35 : 1.05) * bytes);
  EXPECT_LE(static_cast<double>(vl::sort_by_key(keys, values).report().scratch_bytes),
            (has_small_tiles ? 2.3 : 2.1) * 2 * bytes);
}

TEST(RadixSort, SortsPairsInOneCopyOfRoom) {
  constexpr size_t n = size_t{1} << 20;
  const vl::context limited(vl::default_queue().device());
  const vl::command_queue queue(limited);
  std::vector<uint32_t> descending = positions(n);
  std::ranges::reverse(descending);
  vl::vector<uint32_t> keys(descending, queue);
  vl::vector<uint32_t> values(positions(n), queue);
  queue.context().set_memory_limit(n * 8 * 9 / 4);
  EXPECT_TRUE(vl::sort_by_key(keys, values).report().strategy.starts_with("radix sort"));
  EXPECT_SAME(download(keys), positions(n));
  EXPECT_SAME(download(values), descending);
}

}  // namespace
}  // namespace volley::test::radix
