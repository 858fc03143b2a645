// What the table of algorithms does not reach of `reduce_by_index`, `expand` and `join`.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

#include "support/elements.hpp"
#include "support/memory.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

using std::uint32_t;

/// Nine in ten are one group's.
std::vector<uint32_t> skewed_indices(std::size_t size, uint32_t groups) {
  std::vector<uint32_t> indices = random_between<uint32_t>(size, 0, 10 * groups - 1, 2);
  for (uint32_t& each : indices) each = each < groups ? each : groups / 2;
  return indices;
}

template <class T>
void expect_folds(const std::vector<T>& values, const auto& on_device, const auto& on_host) {
  for (const uint32_t groups : {1U, 40U, 700U, 50'000U}) {
    const std::vector<uint32_t> indices = skewed_indices(values.size(), groups);
    std::vector<T> expected(values.begin(), values.begin() + groups);
    vector<T> out(expected);
    for (std::size_t i = 0; i < values.size(); ++i) expected[indices[i]] = on_host(expected[indices[i]], values[i]);
    EXPECT_FIRST_CHOICE(vl::reduce_by_index(vector<T>(values), vector<uint32_t>(indices), out, on_device));
    EXPECT_SAME(download(out), expected) << groups << " groups";
  }
}

TEST(ReduceByIndex, SumsFloats) {
  const std::vector<int> whole = random_between<int>(150'001, -50, 50);
  expect_folds(std::vector<float>(whole.begin(), whole.end()), std::plus<>{}, std::plus<>{});
}

TEST(ReduceByIndex, KeepsSubnormalSums) {
  constexpr float least = std::numeric_limits<float>::denorm_min();
  if (value_of(vl::reduce(vector<float>(2, least))) == 0) GTEST_SKIP() << "the device has no subnormals";
  vector<float> out(100'000, least);
  vl::reduce_by_index(vector<float>{least, 0.0F}, vector<uint32_t>{7, 8}, out);
  EXPECT_SAME(download(out.begin() + 7, out.begin() + 9), {2 * least, least});
}

TEST(ReduceByIndex, SumsHalvesAsFloats) {
  // A half stops counting at 2,048.
  vector<half> out(2, half(1));
  EXPECT_FIRST_CHOICE(vl::reduce_by_index(vector<half>(4095, half(1)), vector<uint32_t>(4095, 1), out));
  EXPECT_SAME(download(out), {half(1), half(4096)});
}

TEST(ReduceByIndex, TakesAnOperatorThatHasNoZero) {
  expect_folds(random_between<std::int64_t>(150'001, -9'000'000'000, -1), vl::max, vl::max);
}

TEST(ReduceByIndex, FoldsStructs) {
  std::vector<padded> values;
  for (const int each : random_between<int>(150'001, 1, 100)) values.push_back({static_cast<char>(each), each * 0.5});
  const auto on_device = [](auto a, auto b) {
    return make<padded>(vl::min(a[&padded::tag], b[&padded::tag]), a[&padded::value] + b[&padded::value]);
  };
  expect_folds(values, on_device, [](padded a, padded b) { return padded{std::min(a.tag, b.tag), a.value + b.value}; });
}

TEST(ReduceByIndex, TakesFilteredRangesAsStdWould) {
  const vector<int> rows{5, -1, 2, -7, 4, 3};
  const auto kept = rows | views::filter(_1 >= 0);
  vector<int> out(3);
  // What is left out has no say, not even by its index.
  EXPECT_FIRST_CHOICE(vl::reduce_by_index(kept, kept | views::transform(_1 % 3), out));
  EXPECT_SAME(download(out), {3, 4, 7});
  EXPECT_OK(vl::reduce_by_index(kept, vector<int>{0, 0, 1, 2}, out));
  EXPECT_SAME(download(out), {10, 8, 10});
  EXPECT_OK(vl::reduce_by_index(kept, views::iota(-2, 4) | views::filter(_1 >= 0) | views::transform(_1 / 2), out));
  EXPECT_SAME(download(out), {17, 15, 10});
  EXPECT_ERROR(vl::reduce_by_index(kept, vector<int>(6), out), errc::invalid_argument, "filter a zip");
}

TEST(ReduceByIndex, ReadsItsInputsAsTheyWere) {
  std::vector<uint32_t> expected = random_between<uint32_t>(90'000, 0, 89'999);
  vector<uint32_t> data(expected);
  for (const uint32_t each : std::vector(expected)) expected[each] += each;
  EXPECT_OK(vl::reduce_by_index(data, data, data));
  EXPECT_SAME(download(data), expected);
}

TEST(ReduceByIndex, NamesABadIndex) {
  for (const std::size_t groups : {0U, 3U, 100'000U}) {
    vector<int> out(groups);
    EXPECT_ERROR(vl::reduce_by_index(vector<int>{1}, vector<int>{-1}, out), errc::out_of_range, "index -1 is outside");
  }
  vector<int> out(3);
  EXPECT_ERROR(vl::reduce_by_index(vector<int>{1, 2}, vector<int>{0}, out), errc::out_of_range, "too short");
}

TEST(Expand, CountsWhatItCannotWrite) {
  const vector<std::int64_t> counts{3, -2, std::int64_t{1} << 50U, 0};
  EXPECT_EQ(value_of(vl::expand(counts, discard, _2)) - discard.begin(), (std::ptrdiff_t{1} << 50U) + 3);
  vector<int> out(5, 9);
  EXPECT_ERROR(vl::expand(counts, out, _2), errc::out_of_range, "needs 1125899906842627");
  out.clear_error();
  EXPECT_SAME(download(out), std::vector(5, 9));
  // These would wrap around to 4.
  const vector<std::uint64_t> huge{std::uint64_t{1} << 63U, std::uint64_t{1} << 63U, 4};
  EXPECT_ERROR(vl::expand(huge, out, _2), errc::out_of_range, "too short");
}

TEST(Expand, MayOverwriteItsCountsOrFillPlainMemory) {
  vector<int> data{2, 0, 3, 0, 0};
  std::vector<int> host(6, -1);
  EXPECT_EQ(value_of(vl::expand(data, host.begin(), 10U * _1 + _2)), host.begin() + 5);
  EXPECT_SAME(host, {0, 1, 20, 21, 22, -1});
  EXPECT_OK(vl::expand(data, data, 10U * _1 + _2));
  EXPECT_SAME(download(data), {0, 1, 20, 21, 22});
}

using pairs = std::vector<std::pair<int, int>>;

pairs joined(const auto& left, const auto& right, std::size_t room = 20) {
  vector<int> left_rows(room);
  vector<int> right_rows(room);
  const auto ends = vl::join(left, right, left_rows, right_rows);
  pairs found;
  for (const auto& [i, j] : download(views::zip(subrange(left_rows.begin(), vl::get<0>(ends)), right_rows)))
    found.emplace_back(i, j);
  std::ranges::sort(found);
  return found;
}

TEST(Join, ComparesAsCppDoes) {
  EXPECT_SAME(joined(vector<float>{NAN, 0.0F, 1.5F, 2.0F}, vector<float>{-0.0F, NAN, 0.0F}), {{1, 0}, {1, 2}});
  EXPECT_SAME(joined(vector<int>{1, 2}, vector<float>{1.5F, 2.0F, 1.0F}), {{0, 2}, {1, 1}});
  EXPECT_SAME(joined(vector<point>{{1, 2}, {2, 1}, {1, 2}}, vector<point>{{1, 1}, {1, 2}}), {{0, 1}, {2, 1}});
}

TEST(Join, CountsAndRefusesAnAstronomicalOutput) {
  const vector<int> keys(1 << 19, 4);
  EXPECT_EQ(value_of(vl::join(keys, keys, discard, discard)).first - discard.begin(), std::ptrdiff_t{1} << 38U);
  vector<int> left_rows(9, 7);
  vector<int> right_rows(9);
  const auto refused = vl::join(keys, keys, left_rows, right_rows);
  EXPECT_ERROR(refused, errc::out_of_range, "needs 274877906944");
  EXPECT_LE(refused.report().scratch_bytes, 3 * 2 * keys.size() * sizeof(int));
  left_rows.clear_error();
  EXPECT_SAME(download(left_rows), std::vector(9, 7));
}

TEST(Join, GoesBlockByBlockWithLittleMemory) {
  const vector<int> left(random_between<int>(30'000, 0, 40'000, 1));
  const vector<int> right(random_between<int>(50'000, 0, 40'000, 2));
  vector<int> left_rows(50'000, -1);
  vector<int> right_rows(50'000, -1);
  const auto rows = views::zip(left_rows, right_rows);
  vl::join(left, right, left_rows, right_rows);
  vl::sort(rows);
  const auto expected = download(rows);

  vl::fill(rows, std::tuple(-1, -1));
  {
    const spare_memory limit(300'000);
    EXPECT_ERROR(vl::join(left, right, left_rows.end() - 30'000, right_rows), errc::out_of_range, "too short");
  }
  left_rows.clear_error();
  right_rows.clear_error();
  EXPECT_SAME(download(right_rows), std::vector(50'000, -1));
  const std::string strategy = strategy_within(300'000, [&] { return vl::join(left, right, left_rows, right_rows); });
  EXPECT_NE(strategy.find("in blocks"), std::string::npos) << strategy;
  vl::sort(rows);
  EXPECT_SAME(download(rows), expected);
}

TEST(Join, RefusesOutputsThatCannotHoldItsRows) {
  const vector<int> keys(views::iota(0, 300));
  vector<std::uint8_t> narrow(300);
  vector<int> rows(300);
  EXPECT_ERROR(vl::join(keys, keys, rows, rows), errc::invalid_argument, "overlap");
  rows.clear_error();
  EXPECT_ERROR(vl::join(keys, keys, rows, narrow), errc::out_of_range, "too narrow");
}

}  // namespace
}  // namespace volley::test
