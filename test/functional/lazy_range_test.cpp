#include <cstdint>
#include <vector>

#include "support/interposer.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

TEST(LazyRange, IotaAndConstant) {
  EXPECT_SAME(download(views::iota(-2, 3)), {-2, -1, 0, 1, 2});
  EXPECT_SAME(download(views::iota(4, 4)), {});
  EXPECT_SAME(download(views::constant(7, 3)), {7, 7, 7});
  const auto numbers = views::iota(10, 20);
  EXPECT_SAME(download(numbers.begin() + 2, numbers.end() - 5), {12, 13, 14});
}

TEST(LazyRange, NestedRangesFuseIntoOneLaunch) {
  const vector<int> v(std::vector{5, 6, 7});
  vector<int> out(3);
  const auto products =
      views::transform(views::zip(views::transform(v, _1 + 1), views::iota(1, 4), views::constant(2, 3)),
                       [](auto t) { return vl::get<0>(t) * vl::get<1>(t) * vl::get<2>(t); });
  const call_counter<clEnqueueNDRangeKernel> launches;
  EXPECT_OK(vl::copy(products, out));
  EXPECT_EQ(launches.count(), 1);
  EXPECT_SAME(download(out), {12, 28, 48});
}

TEST(LazyRange, ZipIsAsLongAsItsShortestRange) {
  const vector<int> v(std::vector{5, 6, 7});
  EXPECT_EQ(value_of(vl::count_if(views::zip(v, views::iota(0, 100)), vl::get<0>(_1) > vl::get<1>(_1))), 3U);
}

TEST(LazyRange, ZipIsWritable) {
  const vector<int> keys(std::vector{3, 1, 4, 2});
  vector<int> kept(4, 0);
  vector<std::int64_t> places(4, 0);
  EXPECT_OK(vl::copy_if(views::zip(keys, views::iota(std::int64_t{0}, std::int64_t{4})), views::zip(kept, places),
                        [](auto t) { return vl::get<0>(t) > 1; }));
  EXPECT_SAME(download(kept), {3, 4, 2, 0});
  EXPECT_SAME(download(places), {0, 2, 3, 0});
}

TEST(LazyRange, SortingAZipPermutesBothVectors) {
  vector<int> keys(std::vector{3, 1, 2});
  vector<double> values(std::vector{0.3, 0.1, 0.2});
  EXPECT_OK(vl::sort(views::zip(keys, values), [](auto a, auto b) { return vl::get<0>(a) < vl::get<0>(b); }));
  EXPECT_SAME(download(keys), {1, 2, 3});
  EXPECT_SAME(download(values), {0.1, 0.2, 0.3});
}

TEST(LazyRange, TransformKeepsAPendingSize) {
  const vector<int> in(std::vector{1, 5, 2, 6});
  vector<int> out(4, 100);
  const auto kept = subrange(out.begin(), vl::copy_if(in, out, _1 > 4));
  EXPECT_SAME(download(views::transform(kept, _1 + 1)), {6, 7});
}

}  // namespace
}  // namespace volley::test
