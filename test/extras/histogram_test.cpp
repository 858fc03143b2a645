#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "support/pose.hpp"
#include "support/process.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

using counts_t = std::vector<std::uint32_t>;
__extension__ using wide = __int128;

template <class T>
counts_t even_on_host(const std::vector<T>& samples, std::size_t bins, wide lower, wide upper) {
  counts_t counts(bins);
  for (const wide sample : samples) {  // NOLINT(bugprone-signed-char-misuse): they are numbers.
    if (sample >= lower && sample < upper)
      ++counts[static_cast<std::size_t>((sample - lower) * bins / (upper - lower))];
  }
  return counts;
}

template <class T, class Lower, class Upper>
counts_t even_on_device(const std::vector<T>& samples, std::size_t bins, Lower lower, Upper upper) {
  const vector<T> in(samples);
  vector<std::uint32_t> counts(bins, 7U);
  EXPECT_FIRST_CHOICE(histogram(in, counts, lower, upper));
  return download(counts);
}

TEST(Histogram, EdgesBelongToTheBinAbove) {
  EXPECT_SAME(even_on_device(std::vector{3, 4, 9, -1, 10}, 3, 0, 10), counts_t{1, 1, 1});
  EXPECT_SAME(even_on_device(std::vector{5}, 2, 5, 5), counts_t{0, 0});
}

/// Each bin gets its own edge, and the last number before the next edge.
template <class Real>
void expect_two_in_each(Real lower, Real upper, std::size_t bins) {
  const auto edge = [&](std::size_t k) {
    return static_cast<Real>(lower + static_cast<double>(k) * (double{upper} - lower) / static_cast<double>(bins));
  };
  std::vector<Real> samples;
  for (std::size_t k = 0; k < bins; ++k)
    samples.insert(samples.end(), {edge(k), std::nextafter(k + 1 == bins ? upper : edge(k + 1), lower)});
  EXPECT_SAME(even_on_device(samples, bins, lower, upper), counts_t(bins, 2)) << lower << " to " << upper;
}

template <class Real>
void expect_rounded_edges() {
  expect_two_in_each<Real>(0, 1, 100);
  expect_two_in_each<Real>(Real(0.1), Real(77.7), 5003);
  expect_two_in_each<Real>(Real(-1e30), Real(-3e28), 997);
}

TEST(Histogram, RealEdgesAreRoundedToTheSamplesType) {
  expect_rounded_edges<float>();
  expect_rounded_edges<double>();
}

TEST(Histogram, RealEdgesNeedNoDoubles) {
  in_fresh_process([] {
    const pose_without_double no_double;
    expect_rounded_edges<float>();
  });
}

TEST(Histogram, AgreesWithALoopAtEverySizeAndNumberOfBins) {
  for (const std::size_t n : edge_sizes) {
    const auto samples = random_between<int>(n, -1200, 101'000);
    for (const std::size_t bins : {1U, 256U, 8223U, 8224U, 250'000U}) {
      EXPECT_SAME(even_on_device(samples, bins, -1000, 100'003), even_on_host(samples, bins, -1000, 100'003)) << bins;
    }
  }
}

/// The samples on both sides of every edge, and at the ends of the type.
template <class T, class Lower, class Upper>
void expect_exact(std::size_t bins, Lower lower, Upper upper) {
  std::vector<T> samples{std::numeric_limits<T>::min(), std::numeric_limits<T>::max()};
  for (std::size_t bin = 0; bin <= bins; ++bin) {
    const wide edge = lower + (wide{upper} - lower) * bin / bins;
    for (const wide sample : {edge - 1, edge, edge + 1}) samples.push_back(static_cast<T>(sample));
  }
  EXPECT_SAME(even_on_device(samples, bins, lower, upper), even_on_host(samples, bins, lower, upper)) << bins;
}

TEST(Histogram, IsExactForIntegers) {
  for (const std::size_t bins : {3U, 256U, 997U}) {
    expect_exact<int>(bins, std::numeric_limits<int>::min(), std::numeric_limits<int>::max());
    expect_exact<std::uint32_t>(bins, 0, std::int64_t{1} << 32U);
    expect_exact<std::int8_t>(bins, -100, 128);
    expect_exact<std::uint64_t>(bins, std::int64_t{7}, std::numeric_limits<std::uint64_t>::max());
    expect_exact<std::uint64_t>(bins, std::int64_t{-50}, std::uint64_t{50});
  }
}

TEST(Histogram, FloatsIgnoreWhatIsNotANumberInRange) {
  constexpr float most = std::numeric_limits<float>::max();
  const std::vector samples{-0.0F, 2.99F, 3.0F, 6.0F, std::nextafter(9.0F, 0.0F), 9.0F, NAN, INFINITY, -most};
  EXPECT_SAME(even_on_device(samples, 3, 0.0F, 9.0F), counts_t{2, 1, 2});
  EXPECT_SAME(even_on_device(samples, 2, -most, most), counts_t{1, 6});
}

TEST(Histogram, TakesEdgesFromTheHost) {
  const auto samples = random_between<int>(70'001, -10, 1010);
  for (const std::size_t size : {0U, 1U, 2U, 3U, 300U}) {
    auto edges = random_between<int>(size, 0, 1000);
    std::ranges::sort(edges);
    std::vector<std::uint64_t> expected(300, 7);
    for (std::size_t bin = 0; bin + 1 < size; ++bin) {
      expected[bin] = std::ranges::count_if(samples, [&](int x) { return edges[bin] <= x && x < edges[bin + 1]; });
    }
    std::vector<std::uint64_t> counts(300, 7);
    EXPECT_EQ(value_of(histogram(samples, edges, counts.begin())) - counts.begin(), std::max<std::size_t>(size, 1) - 1);
    EXPECT_SAME(counts, expected);
  }
}

TEST(Histogram, TakesPendingEndsAndBoundsWithoutWaiting) {
  const vector<int> all(std::vector{50, 0, 1, 2, 3, -4, 8, 9, -9});
  vector<int> kept(all.size());
  vector<std::uint16_t> counts(4, std::uint16_t{7});
  hold held(default_queue());
  const auto end = copy_if(all, kept, _1 >= 0);
  const auto done = histogram(kept.begin() + 1, end, counts.begin() + 1, counts.end() - 1, 0, read(all.end() - 2));
  EXPECT_FALSE(done.ready());
  held.release();
  EXPECT_SAME(download(counts), std::vector<std::uint16_t>{7, 4, 1, 7});
}

TEST(Histogram, MayOverwriteItsSamples) {
  vector<int> data(std::vector{0, 0, 3, 1});
  EXPECT_OK(histogram(data, data, 0, 4));
  EXPECT_SAME(download(data), std::vector{2, 1, 0, 1});
}

TEST(Histogram, AddsWithACarry) {
  const vector<int> samples(std::vector{0, 0, 1});
  vector<std::uint64_t> counts(2, std::uint64_t{0xffff'ffff});
  detail::call self("histogram", nullptr);
  detail::histogram(self, {.in = detail::elements_of(samples),
                           .counts = detail::elements_of(counts),
                           .lower = detail::term_of(0),
                           .upper = detail::term_of(2),
                           .adds = true});
  self.finish();
  EXPECT_SAME(download(counts), std::vector<std::uint64_t>{0x1'0000'0001, 0x1'0000'0000});
}

TEST(Histogram, RefusesBadBoundsAndShortCounts) {
  const vector<int> samples(5);
  vector<int> counts(3);
  EXPECT_ERROR(histogram(samples, counts, 1, 0), errc::invalid_argument, "above the upper");
  EXPECT_ERROR(histogram(samples, counts, 0, NAN), errc::invalid_argument, "not finite");
  EXPECT_ERROR(histogram(samples, counts, -1, ~std::uint64_t{0}), errc::invalid_argument, "apart");
  EXPECT_ERROR(histogram(samples, samples, counts), errc::out_of_range, "too short");
}

TEST(Histogram, JudgesBoundsThatADoubleWouldRound) {
  const vector<int> samples(5);
  vector<int> counts(3);
  constexpr std::uint64_t most = ~std::uint64_t{0};
  constexpr std::int64_t least = std::numeric_limits<std::int64_t>::min();
  EXPECT_ERROR(histogram(samples, counts, most, most - 1), errc::invalid_argument, "above the upper");
  EXPECT_ERROR(histogram(samples, counts, least + 1, least), errc::invalid_argument, "above the upper");
  EXPECT_ERROR(histogram(samples, counts, (std::int64_t{1} << 60) + 1, 0x1p60), errc::invalid_argument, "above the");
  EXPECT_ERROR(histogram(samples, counts, std::int64_t{-7}, most - 6), errc::invalid_argument, "apart");
  EXPECT_OK(histogram(samples, counts, std::int64_t{-7}, most - 7));
  EXPECT_SAME(download(counts), std::vector{5, 0, 0});
}

}  // namespace
}  // namespace volley::test
