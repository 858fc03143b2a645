// Reaches every kernel of the default queue's family, and expects the host's answers.
#include "kernels/tour.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <iterator>
#include <numeric>
#include <vector>

#include "support/memory.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

using number = std::uint32_t;
using numbers = std::vector<number>;

/// Not an order that a radix sort could serve.
constexpr auto by_flipped_bits = [](auto a, auto b) { return !((a ^ 5U) >= (b ^ 5U)); };

numbers sorted(numbers values) {
  std::ranges::sort(values, by_flipped_bits);
  return values;
}

auto at(auto& range, std::size_t position) { return range.begin() + static_cast<std::ptrdiff_t>(position); }

/// The host works on numbers, and the device on a `T` for each, which has that number in every lane.
template <class T>
class tour : public testing::Test {
 protected:
  // In a fresh buffer, a checker can tell what has never been written.
  ~tour() override {
    in_ = vector<T>();
    EXPECT_OK(default_queue().finish());
    empty_pool(default_queue().context());
  }

  static T widened(number value) { return T{} + value; }

  static std::vector<T> widened(const numbers& values) {
    std::vector<T> wide(values.size());
    std::ranges::transform(values, wide.begin(), [](number value) { return widened(value); });
    return wide;
  }

  static void expect_holds(const vector<T>& actual, const numbers& expected) {
    EXPECT_SAME(download(actual), widened(expected));
  }

  void map_and_fold() const {
    vector<T> out(n_, uninitialized);
    numbers expected(n_);
    EXPECT_OK(vl::transform(in_, out, _1 * 3U));
    std::ranges::transform(host_, expected.begin(), [](number x) { return x * 3; });
    expect_holds(out, expected);

    EXPECT_EQ(value_of(vl::reduce(in_)), widened(std::reduce(host_.begin(), host_.end())));
    EXPECT_EQ(value_of(vl::reduce(in_, T{}, _2)), widened(host_.back()));

    EXPECT_OK(vl::inclusive_scan(in_, out));
    std::inclusive_scan(host_.begin(), host_.end(), expected.begin());
    expect_holds(out, expected);
    vl::copy(in_, out);
    // Too little for a single pass.
    const spare_memory limit(256);
    EXPECT_OK(vl::inclusive_scan(out, out));
    expect_holds(out, expected);
  }

  void select() const {
    vector<T> low(n_, uninitialized);
    vector<T> high(n_, uninitialized);
    const auto ends = vl::partition_copy(in_, low, high, _1 < widened(300));
    numbers parted = host_;
    const auto middle = std::ranges::stable_partition(parted, [](number x) { return x < 300; }).begin();
    EXPECT_SAME(download(low.begin(), vl::get<0>(ends)), widened(numbers(parted.begin(), middle)));
    EXPECT_SAME(download(high.begin(), vl::get<1>(ends)), widened(numbers(middle, parted.end())));

    // With room only for its count, one group does it in place.
    low = in_.clone();
    strategy_within(256, [&] { return vl::copy_if(low, low, _1 < widened(300)); });
    EXPECT_SAME(download(low.begin(), low.begin() + (middle - parted.begin())),
                widened(numbers(parted.begin(), middle)));
  }

  void merge_and_sort() const {
    const numbers expected = sorted(host_);
    vector<T> data = in_.clone();
    EXPECT_OK(vl::sort(data, by_flipped_bits));
    expect_holds(data, expected);
    // Few elements are merged by their ranks.
    const numbers few(host_.begin(), at(host_, n_ / 4));
    vector<T> part(widened(few));
    EXPECT_OK(vl::sort(part, by_flipped_bits));
    expect_holds(part, sorted(few));

    numbers runs = host_;
    const std::size_t split = n_ / 3;
    std::sort(runs.begin(), at(runs, split), by_flipped_bits);
    std::sort(at(runs, split), runs.end(), by_flipped_bits);
    data = vector<T>(widened(runs));
    const auto first = subrange(data.begin(), at(data, split));
    const auto second = subrange(at(data, split), data.end());
    vector<T> out(n_, uninitialized);
    EXPECT_OK(vl::merge(first, second, out, by_flipped_bits));
    expect_holds(out, expected);

    numbers united;
    std::set_union(runs.begin(), at(runs, split), at(runs, split), runs.end(), std::back_inserter(united),
                   by_flipped_bits);
    EXPECT_SAME(download(out.begin(), vl::set_union(first, second, out, by_flipped_bits)), widened(united));

    strategy_within(n_ * sizeof(T) / 4, [&] { return vl::inplace_merge(data, at(data, split), by_flipped_bits); });
    expect_holds(data, expected);
  }

  void radix_sort() const {
    for (const std::size_t size : {n_, std::size_t{101}}) {
      numbers expected(host_.begin(), at(host_, size));
      vector<std::uint16_t> keys(expected);
      vector<T> values(widened(expected));
      EXPECT_OK(vl::sort_by_key(keys, values));
      std::ranges::sort(expected);
      EXPECT_SAME(download(keys), std::vector<std::uint16_t>(expected.begin(), expected.end()));
      expect_holds(values, expected);
    }
  }

  void segments() const {
    // Many short segments, and then a mixture of all lengths.
    std::vector<std::size_t> bounds{0, 0};
    while (bounds.back() < 400) bounds.push_back(bounds.back() + bounds.size() % 13);
    bounds.insert(bounds.end(), {420, 490, n_ / 2, n_ - 9, n_ - 7, n_, n_});
    const vector<std::size_t> offsets(bounds);
    numbers sums;
    numbers each_sorted = host_;
    for (std::size_t k = 0; k + 1 < bounds.size(); ++k) {
      sums.push_back(std::reduce(at(host_, bounds[k]), at(host_, bounds[k + 1])));
      std::sort(at(each_sorted, bounds[k]), at(each_sorted, bounds[k + 1]), by_flipped_bits);
    }
    vector<T> out(sums.size(), uninitialized);
    EXPECT_OK(vl::segmented_reduce(in_, offsets, out));
    expect_holds(out, sums);

    vector<T> data = in_.clone();
    EXPECT_OK(vl::segmented_sort(data, offsets, by_flipped_bits));
    expect_holds(data, each_sorted);
    vl::copy(in_, data);
    strategy_within(n_ * sizeof(T) / 2, [&] { return vl::segmented_sort(data, offsets, by_flipped_bits); });
    expect_holds(data, each_sorted);
  }

  void axes() const {
    const std::size_t columns = 71;
    const std::size_t rows = n_ / columns;
    numbers turned(rows * columns);
    numbers row_sums(rows);
    numbers running(rows * columns);
    for (std::size_t i = 0; i < rows * columns; ++i) {
      turned[i % columns * rows + i / columns] = host_[i];
      row_sums[i / columns] += host_[i];
      running[i] = host_[i] + (i < columns ? 0 : running[i - columns]);
    }
    const auto matrix = make_view(in_, rows, columns);
    vector<T> out(rows * columns, uninitialized);
    EXPECT_OK(vl::transpose(matrix, out));
    expect_holds(out, turned);
    EXPECT_OK(vl::inclusive_scan_axis(matrix, 0, out));
    expect_holds(out, running);
    vector<T> sums(rows, uninitialized);
    EXPECT_OK(vl::reduce_axis(matrix, 1, sums));
    expect_holds(sums, row_sums);
  }

  void top_lines() const {
    const std::size_t columns = 260;
    const std::size_t rows = n_ / columns;
    numbers firsts;
    for (std::size_t row = 0; row < rows; ++row) {
      const numbers line = sorted({at(host_, row * columns), at(host_, (row + 1) * columns)});
      firsts.insert(firsts.end(), line.begin(), at(line, 3));
    }
    vector<T> out(firsts.size(), uninitialized);
    EXPECT_OK(vl::top_k_axis(make_view(in_, rows, columns), 1, out, discard, by_flipped_bits));
    expect_holds(out, firsts);
  }

  std::size_t n_ = tour_size;
  numbers host_ = random_between<number>(n_, 0, 999);
  vector<T> in_{widened(host_)};
};

using Numbers = tour<number>;
using WideElements = tour<vec<number, 16>>;

TEST_F(Numbers, MapAndFold) { map_and_fold(); }
TEST_F(Numbers, Select) { select(); }
TEST_F(Numbers, MergeAndSort) { merge_and_sort(); }
TEST_F(Numbers, RadixSort) { radix_sort(); }
TEST_F(Numbers, Segments) { segments(); }
TEST_F(Numbers, Axes) { axes(); }
TEST_F(Numbers, TopLines) { top_lines(); }
TEST_F(WideElements, MapAndFold) { map_and_fold(); }
TEST_F(WideElements, Select) { select(); }
TEST_F(WideElements, MergeAndSort) { merge_and_sort(); }
TEST_F(WideElements, RadixSort) { radix_sort(); }
TEST_F(WideElements, Segments) { segments(); }
TEST_F(WideElements, Axes) { axes(); }
TEST_F(WideElements, TopLines) { top_lines(); }

// For the largest tiles that a radix sort has. Oclgrind would take too long over them.
using Words = tour<number>;

TEST_F(Words, RadixSort) {
  numbers expected = host_;
  std::ranges::sort(expected);
  vector<number> keys = in_.clone();
  EXPECT_OK(vl::sort(keys));
  expect_holds(keys, expected);
  keys = in_.clone();
  EXPECT_OK(vl::sort_by_key(keys, in_));
  expect_holds(in_, expected);
}

TEST_F(Numbers, Runs) {
  // Short runs, and then one that is longer than a span.
  numbers keys(n_);
  std::transform(host_.begin(), at(host_, n_ / 4), keys.begin(), [](number x) { return x / 800; });
  keys.back() = 1;
  numbers firsts;
  numbers sums;
  for (std::size_t i = 0; i < n_; ++i) {
    if (i == 0 || keys[i] != keys[i - 1]) {
      firsts.push_back(keys[i]);
      sums.push_back(0);
    }
    sums.back() += host_[i];
  }
  vector<number> keys_out(n_, uninitialized);
  vector<number> out(n_, uninitialized);
  const auto ends = vl::reduce_by_key(vector<number>(keys), in_, keys_out, out);
  EXPECT_SAME(download(keys_out.begin(), vl::get<0>(ends)), firsts);
  EXPECT_SAME(download(out.begin(), vl::get<1>(ends)), sums);

  numbers running = host_;
  for (std::size_t i = 1; i < n_; ++i) running[i] += keys[i] == keys[i - 1] ? running[i - 1] : 0;
  EXPECT_OK(vl::inclusive_scan_by_key(vector<number>(keys), in_, out));
  EXPECT_SAME(download(out), running);
}

TEST_F(Numbers, Shuffles) {
  vector<number> data = in_.clone();
  EXPECT_OK(vl::random_shuffle(data));
  const numbers shuffled = download(data);
  EXPECT_NE(shuffled, host_);
  EXPECT_SAME(sorted(shuffled), sorted(host_));
}

TEST_F(Numbers, Groups) {
  // Tables for each work-item and for each group, and none.
  for (const number groups : {5U, 300U, 60'000U}) {
    numbers expected(groups);
    for (const number x : host_) expected[x * 61 % groups] += x;
    vector<number> sums(groups);
    EXPECT_OK(vl::reduce_by_index(in_, views::transform(in_, _1 * 61U % groups), sums));
    EXPECT_SAME(download(sums), expected);
  }
  numbers rows;
  for (number i = 0; i < n_; ++i) rows.insert(rows.end(), host_[i] % 3, i);
  vector<number> out(rows.size(), uninitialized);
  EXPECT_OK(vl::expand(views::transform(in_, _1 % 3U), out, _1));
  EXPECT_SAME(download(out), rows);
}

TEST_F(Numbers, Searches) {
  EXPECT_EQ(value_of(vl::find(in_, 1000U)), in_.end());
  EXPECT_EQ(value_of(vl::find(in_, host_.back())) - in_.begin(),
            std::ranges::find(host_, host_.back()) - host_.begin());
  EXPECT_EQ(value_of(vl::search(in_, subrange(in_.end() - 9, in_.end()))), in_.end() - 9);

  const std::vector<float> reals = random_values<float>(n_);
  EXPECT_EQ(value_of(vl::accumulate(vector<float>(reals), 0.5F)), std::accumulate(reals.begin(), reals.end(), 0.5F));

  const numbers table = sorted(numbers(host_.begin(), at(host_, 21)));
  vector<number> places(host_.size(), uninitialized);
  EXPECT_OK(vl::lower_bound(vector<number>(table), in_, places, by_flipped_bits));
  numbers expected(host_.size());
  std::ranges::transform(host_, expected.begin(), [&](number x) {
    return static_cast<number>(std::ranges::lower_bound(table, x, by_flipped_bits) - table.begin());
  });
  EXPECT_SAME(download(places), expected);
  const vector<number> few(table);
  EXPECT_EQ(value_of(vl::lower_bound(few, host_[0], by_flipped_bits)) - few.begin(), expected[0]);
}

TEST_F(Numbers, Histograms) {
  // The most bins are too many to keep a copy of for each group.
  for (const number bins : {100U, 10'000U, 60'000U}) {
    numbers expected(bins);
    for (const number x : host_) ++expected[x * bins / 1000];
    vector<number> counts(bins, uninitialized);
    EXPECT_OK(vl::histogram(in_, counts, 0U, 1000U));
    EXPECT_SAME(download(counts), expected);
  }
}

TEST_F(Numbers, LoopsAtomicsAndATableOfConstants) {
  std::array<number, 2000> table{};
  std::iota(table.begin(), table.end(), 5U);
  number expected = 0;
  for (const number x : host_) expected += std::reduce(&table.at(x), &table.at(x + x % 3));
  vector<number> sum(1);
  EXPECT_OK(vl::for_each(in_, [weights = expr(table), total = sum.view()](auto x) {
    vl::for_(x, x + x % 3U, [&](auto i) { vl::atomic_add(total[0], weights[i]); });
  }));
  EXPECT_SAME(download(sum), {expected});
}

TEST_F(Numbers, Chains) {
  vector<number> data = in_.clone();
  const auto step = record([&] {
    vl::transform(data, data, _1 ^ vl::reduce(data));
    return vl::reduce(data);
  });
  numbers expected = host_;
  for (int turn = 0; turn < 2; ++turn) {
    const number sum = std::reduce(expected.begin(), expected.end());
    for (number& x : expected) x ^= sum;
  }
  EXPECT_EQ(value_of(step.repeat(2)), std::reduce(expected.begin(), expected.end()));
}

TEST_F(Numbers, Filters) {
  const std::size_t columns = 141;
  const std::size_t rows = host_.size() / columns;
  numbers expected(rows * columns);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const number left = host_[i % columns == 0 ? i : i - 1];
    const number below = host_[i + columns < expected.size() ? i + columns : i];
    expected[i] = left + 2 * below;
  }
  const auto image = make_view(in_, rows, columns);
  vector<number> out(expected.size(), uninitialized);
  EXPECT_OK(vl::stencil(image, out, 1, [](auto near) { return near(0, -1) + 2U * near(1, 0); }));
  EXPECT_SAME(download(out), expected);

  const float weights[3][3] = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}};
  vl::fill(out, 0U);
  EXPECT_OK(vl::correlate(image, out, weights));
  EXPECT_SAME(download(out), expected);

  // A blur leaves an even image as it is.
  const vector<number> even(expected.size(), 7U);
  EXPECT_OK(vl::gaussian_blur(make_view(even, rows, columns), out, 0.5));
  EXPECT_SAME(download(out), numbers(expected.size(), 7));
}

// In an image that rises along both axes, a box has its greatest pixel in a corner, and its median in the middle.
TEST_F(Numbers, Ranks) {
  const std::size_t columns = 141;
  const std::size_t rows = host_.size() / columns;
  numbers rising(rows * columns);
  std::iota(rising.begin(), rising.end(), 0U);
  const vector<number> in(rising);
  vector<number> out(rising.size(), uninitialized);
  for (const std::size_t radius : {9, 100}) {
    numbers corners(rising.size());
    for (std::size_t i = 0; i < corners.size(); ++i)
      corners[i] =
          rising[std::min(i / columns + radius, rows - 1) * columns + std::min(i % columns + radius, columns - 1)];
    EXPECT_OK(vl::maximum_filter(make_view(in, rows, columns), out, radius));
    EXPECT_SAME(download(out), corners);
  }
  const std::vector<std::uint8_t> line(rising.begin(), at(rising, 70));
  for (const int radius : {1, 4}) {
    std::vector<std::uint8_t> medians(line.size());
    EXPECT_OK(vl::median_filter(line, medians, radius));
    EXPECT_SAME(medians, line);
  }
}

TEST_F(Numbers, RegionsAndResizing) {
  const std::size_t columns = 141;
  const std::size_t rows = host_.size() / columns;
  // Every other column is set, and the last row joins those of the left half.
  numbers comb(rows * columns), regions(comb.size());
  for (std::size_t i = 0; i < comb.size(); ++i) {
    const auto x = static_cast<number>(i % columns);
    comb[i] = x % 2 == 0 || (x < 70 && i / columns == rows - 1) ? 1 : 0;
    regions[i] = comb[i] * (x <= 70 ? 1 : x / 2 - 34);
  }
  vector<number> out(comb.size(), uninitialized);
  EXPECT_EQ(value_of(vl::label(make_view(vector<number>(comb), rows, columns), out)), 36U);
  EXPECT_SAME(download(out), regions);

  std::vector<float> ramp(std::size_t{8} * 140), halved(ramp.size() / 4), expected(halved.size());
  std::iota(ramp.begin(), ramp.end(), 0.0F);
  for (std::size_t i = 0; i < expected.size(); ++i) expected[i] = ramp[i / 70 * 280 + i % 70 * 2] + 70.5F;
  EXPECT_OK(vl::resize(make_view(ramp, 8, 140), make_view(halved, 4, 70), filter::linear));
  EXPECT_SAME(halved, expected);

  const auto same_place = [from = make_view(in_, rows, columns)](auto p) {
    return vl::sample(from, filter::nearest, border::clamp, p.y, p.x + 0.25F);
  };
  vector<number> sampled(rows * columns, uninitialized);
  EXPECT_OK(vl::tabulate(make_view(sampled, rows, columns), same_place));
  EXPECT_SAME(download(sampled), numbers(host_.begin(), at(host_, sampled.size())));
}

TEST_F(Numbers, LongRows) {
  const std::size_t rows = 3;
  const std::size_t columns = host_.size() / rows / 4 * 4;
  numbers sums(rows), running(rows * columns);
  for (std::size_t i = 0; i < running.size(); ++i) running[i] = sums[i / columns] += host_[i];
  vector<number> out(running.size(), uninitialized), totals(rows, uninitialized);
  EXPECT_OK(vl::inclusive_scan_axis(make_view(in_, rows, columns), 1, out));
  EXPECT_SAME(download(out), running);
  EXPECT_OK(vl::reduce_axis(make_view(in_, rows, columns), 1, totals));
  EXPECT_SAME(download(totals), sums);
}

// The CPU's folds take blocks of 4096 elements, whatever the tuning.
TEST_F(Numbers, LongFolds) {
  if (!default_queue().device().is_cpu()) GTEST_SKIP() << "only a CPU has this path";
  numbers host = random_values<number>(17'001);
  vector<number> data(host);
  EXPECT_EQ(value_of(vl::reduce(data)), std::reduce(host.begin(), host.end()));
  EXPECT_OK(vl::inclusive_scan(data, data));
  std::inclusive_scan(host.begin(), host.end(), host.begin());
  EXPECT_SAME(download(data), host);
}

// The CPU's radix sort only goes digit by digit when more than 2^16 keys would share a bucket.
TEST_F(Numbers, SkewedKeys) {
  if (!default_queue().device().is_cpu()) GTEST_SKIP() << "only a CPU has this path";
  std::vector<std::uint8_t> host = random_values<std::uint8_t>(301);
  host.resize(66'001, 7);
  vector<std::uint8_t> keys(host);
  EXPECT_OK(vl::sort(keys));
  std::ranges::sort(host);
  EXPECT_SAME(download(keys), host);
}

}  // namespace
}  // namespace volley::test
