#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "support/support.hpp"

namespace {

using ints = std::vector<int>;
using vl::_1;
using vl::test::download;
using vl::test::value_of;

TEST(GatherView, ReadsAndWritesInsideItsRange) {
  vl::vector<int> values{10, 11, 12, 13, 14};
  const vl::vector<int> indices{9, 2, 0, 1};
  const auto picked = vl::views::gather(vl::subrange(values.begin() + 1, values.end() - 1),
                                        vl::subrange(indices.begin() + 1, indices.end()));
  EXPECT_SAME(download(picked), (ints{13, 11, 12}));
  EXPECT_FIRST_CHOICE(vl::copy(vl::vector<int>{1, 2, 3}, picked));
  EXPECT_SAME(download(values), (ints{10, 2, 3, 1, 14}));
}

TEST(GatherView, AnIndexOutOfRangeFailsAndTouchesNothing) {
  for (const int bad : {3, -1, std::numeric_limits<int>::min()}) {
    vl::vector<int> values{10, 11, 12, 13, 14};
    const auto picked = vl::views::gather(vl::subrange(values.begin() + 1, values.end() - 1), vl::vector<int>{0, bad});
    const std::string cause = "index " + std::to_string(bad) + " is outside a range of 3";
    EXPECT_ERROR(vl::to_host(picked), vl::errc::out_of_range, cause);
    EXPECT_ERROR(vl::copy(vl::vector<int>{1, 2}, picked), vl::errc::out_of_range, cause);
    values.clear_error();
    EXPECT_SAME(download(values), (ints{10, 1, 12, 13, 14}));
  }
  EXPECT_ERROR(vl::to_host(vl::views::gather(vl::vector<int>(), vl::vector<int>{0})), vl::errc::out_of_range);
}

TEST(GatherView, AnOutputMayNotOverlapItsIndices) {
  vl::vector<int> values{1, 0};
  EXPECT_ERROR(vl::copy(vl::vector<int>{5, 6}, vl::views::gather(values, values)), vl::errc::invalid_argument,
               "overlaps");
}

TEST(StrideView, TakesEveryNthElement) {
  vl::vector<int> values{0, 1, 2, 3, 4, 5, 6};
  EXPECT_SAME(download(vl::views::stride(values, 1)), download(values));
  EXPECT_SAME(download(vl::views::stride(values, 3)), (ints{0, 3, 6}));
  EXPECT_SAME(download(vl::views::stride(values, 4)), (ints{0, 4}));
  EXPECT_SAME(download(vl::views::stride(values, std::numeric_limits<std::size_t>::max())), (ints{0}));
  EXPECT_SAME(download(vl::views::stride(vl::vector<int>(), 2)), ints());
  EXPECT_ERROR(vl::to_host(vl::views::stride(values, 0)), vl::errc::invalid_argument, "step");
  EXPECT_ERROR(vl::to_host(vl::views::stride(values, -2)), vl::errc::invalid_argument, "step");

  EXPECT_FIRST_CHOICE(vl::copy(vl::vector<int>{7, 8}, vl::views::stride(values, 3).begin() + 1));
  EXPECT_SAME(download(values), (ints{0, 1, 2, 7, 4, 5, 8}));
  ints host{0, 1, 2, 3, 4};
  EXPECT_OK(vl::copy(vl::vector<int>{7, 8, 9}, vl::views::stride(host, 2)));
  EXPECT_SAME(host, (ints{7, 1, 8, 3, 9}));
}

TEST(ReverseView, ReadsAndWritesAndFollowsAPendingEnd) {
  const vl::vector<int> values{1, -2, 3, 4, -5, 6, 7};
  vl::vector<int> kept(7);
  const auto positive = vl::subrange(kept.begin(), vl::copy_if(values, kept, _1 > 0));
  EXPECT_SAME(download(vl::views::reverse(positive)), (ints{7, 6, 4, 3, 1}));
  EXPECT_SAME(download(vl::views::reverse(vl::views::stride(positive, 2))), (ints{7, 4, 1}));
  EXPECT_OK(vl::copy(values, vl::views::reverse(kept)));
  EXPECT_SAME(download(kept), (ints{7, 6, -5, 4, 3, -2, 1}));
  EXPECT_OK(vl::copy(vl::views::reverse(kept), kept));
  EXPECT_SAME(download(kept), download(values));
}

TEST(Discard, TakesAnythingAndCountsIt) {
  const vl::vector<int> values{1, -2, 3};
  const auto end = vl::copy_if(values, vl::discard, _1 > 0);
  EXPECT_FIRST_CHOICE(end);
  EXPECT_EQ(value_of(vl::distance(vl::discard.begin(), end)), 2U);

  vl::vector<int> second(3);
  const auto pairs = vl::views::zip(vl::views::constant(vl::float2{1, 2}, 3), values);
  EXPECT_FIRST_CHOICE(vl::copy(pairs, vl::views::zip(vl::discard, second)));
  EXPECT_SAME(download(second), download(values));
  EXPECT_ERROR(vl::copy(vl::views::gather(values, values), vl::discard), vl::errc::out_of_range);
}

}  // namespace
