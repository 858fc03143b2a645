// Every algorithm is made of primitives. These are those that Pose.GroupsOfThirtyTwo does not reach.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <numeric>
#include <vector>

#include "support/pose.hpp"
#include "support/support.hpp"
#include "support/twin.hpp"

namespace volley::test {
namespace {

class SmallGroups : public testing::Test {
 protected:
  using numbers = std::vector<int>;
  static constexpr std::size_t rows = 67;
  static constexpr std::size_t columns = 131;

  void SetUp() override {
    if (has_widest_lanes()) GTEST_SKIP() << "a group would be less than a sub-group";
  }

  const twin small{{.as_gpu = true, .largest_group = 32}};
  const command_queue& q = small.queue();
  const numbers host = random_between<int>(rows * columns, 0, 99);
  const vector<int> in{host, q};
  vector<int> out = vector<int>(host.size(), q);
};

TEST_F(SmallGroups, Searches) {
  EXPECT_EQ(value_of(vl::find(in, host.back())) - in.begin(), std::ranges::find(host, host.back()) - host.begin());
  EXPECT_EQ(value_of(vl::search(in, subrange(in.begin() + 7000, in.begin() + 7100))) - in.begin(), 7000);
}

TEST_F(SmallGroups, FoldsFromTheLeft) {
  EXPECT_EQ(value_of(vl::accumulate(in, 0, std::minus<>())), -std::reduce(host.begin(), host.end()));
}

TEST_F(SmallGroups, CountsSamples) {
  vector<std::uint32_t> counts(10, q);
  std::vector<std::uint32_t> expected(10);
  for (const int sample : host) ++expected[sample / 10];
  EXPECT_OK(histogram(in, counts, 0, 100));
  EXPECT_SAME(download(counts), expected);
}

TEST_F(SmallGroups, CombinesSortedRanges) {
  numbers both = host;
  const auto middle = both.begin() + 5000;
  std::sort(both.begin(), middle);
  std::sort(middle, both.end());
  vector<int> parts(both, q);
  numbers shared;
  std::set_intersection(both.begin(), middle, middle, both.end(), std::back_inserter(shared));
  const auto cut = parts.begin() + 5000;
  EXPECT_SAME(download(out.begin(), vl::set_intersection(parts.begin(), cut, cut, parts.end(), out.begin())), shared);
  EXPECT_EQ(value_of(vl::lower_bound(parts.begin(), cut, 50)) - parts.begin(),
            std::lower_bound(both.begin(), middle, 50) - both.begin());

  q.context().set_memory_limit(q.context().memory_stats().in_use + host.size());
  EXPECT_TRUE(vl::inplace_merge(parts.begin(), cut, parts.end()).report().fell_back);
  std::inplace_merge(both.begin(), middle, both.end());
  EXPECT_SAME(download(parts), both);
}

TEST_F(SmallGroups, ReducesAndSortsSegments) {
  const numbers offsets{0, 0, 5, 40, 6000, static_cast<int>(host.size())};
  const vector<int> cuts(offsets, q);
  numbers sums;
  numbers sorted = host;
  for (std::size_t i = 0; i + 1 < offsets.size(); ++i) {
    sums.push_back(std::reduce(host.begin() + offsets[i], host.begin() + offsets[i + 1]));
    std::sort(sorted.begin() + offsets[i], sorted.begin() + offsets[i + 1]);
  }
  vector<int> totals(sums.size(), q);
  EXPECT_OK(segmented_reduce(in, cuts, totals));
  EXPECT_SAME(download(totals), sums);
  vl::copy(in, out);
  EXPECT_OK(segmented_sort(out, cuts));
  EXPECT_SAME(download(out), sorted);
}

TEST_F(SmallGroups, WorksOnImages) {
  numbers turned(host.size());
  numbers below(host.size());
  numbers row_sums(rows);
  for (std::size_t i = 0; i < host.size(); ++i) {
    turned[i % columns * rows + i / columns] = host[i];
    below[i] = host[i + columns < host.size() ? i + columns : i];
    row_sums[i / columns] += host[i];
  }
  const auto picture = make_view(in, rows, columns);
  EXPECT_OK(transpose(picture, make_view(out, columns, rows)));
  EXPECT_SAME(download(out), turned);
  EXPECT_OK(stencil(picture, make_view(out, rows, columns), 1, [](auto w) { return w(1, 0); }));
  EXPECT_SAME(download(out), below);
  vector<int> sums(rows, q);
  EXPECT_OK(reduce_axis(picture, 1, sums));
  EXPECT_SAME(download(sums), row_sums);
}

}  // namespace
}  // namespace volley::test
