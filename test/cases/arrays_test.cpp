// A C array is a range, or the `first` of `first, last`.
#include <functional>
#include <numeric>
#include <span>
#include <vector>

#include "support/support.hpp"

namespace volley::test {
namespace {

std::vector<int> listed(std::span<const int> elements) { return {elements.begin(), elements.end()}; }

TEST(Arrays, AnArrayAndAPointerIntoItAreFirstAndLast) {
  int d[4] = {4, 3, 2, 1};
  vector<int> out(4);
  EXPECT_EQ(value_of(vl::transform(d, d + 2, out.begin(), _1 * 10)) - out.begin(), 2);
  EXPECT_SAME(download(out), {40, 30, 0, 0});
  EXPECT_OK(vl::transform(d, d + 3, d + 1, out.begin(), _1 * _2));
  EXPECT_SAME(download(out), {12, 6, 2, 0});
  EXPECT_OK(vl::transform(d, d + 4, out.begin(), [](auto x) { return -x; }, default_queue()));
  EXPECT_SAME(download(out), {-4, -3, -2, -1});
  EXPECT_OK(vl::copy(d, d + 4, out.begin()));
  EXPECT_SAME(download(vector<int>(d, d + 3)), {4, 3, 2});
  EXPECT_EQ(value_of(vl::reduce(d, d + 3)), 9);
  EXPECT_EQ(value_of(vl::count(d, d + 2, 1)), 0U);
  EXPECT_TRUE(value_of(vl::equal(d, d + 4, out.begin())));
  EXPECT_OK(vl::sort(d, d + 3));
  EXPECT_SAME(listed(d), {2, 3, 4, 1});
  EXPECT_OK(vl::rotate(d, d + 1, d + 3));
  EXPECT_SAME(listed(d), {3, 4, 2, 1});
}

TEST(Arrays, APointerAfterAnArrayMayStillBeAnOutputOrASecondInput) {
  int d[4] = {1, 2, 3, 4};
  std::vector<int> other{10, 20, 30, 40};
  vector<int> out(4);
  EXPECT_OK(vl::transform(d, other.data(), out.begin(), _1 + _2));
  EXPECT_SAME(download(out), {11, 22, 33, 44});
  EXPECT_OK(vl::transform(d, other.data(), out.begin(), std::minus<>{}));
  EXPECT_SAME(download(out), {-9, -18, -27, -36});
  EXPECT_EQ(value_of(vl::inner_product(d, other.data(), 0)), 300);
  EXPECT_OK(vl::copy(d, other.data()));
  EXPECT_SAME(other, {1, 2, 3, 4});
  EXPECT_OK(vl::transform(d, &d[0], _1 * 2));
  EXPECT_OK(vl::rotate(d, d + 1));
  EXPECT_SAME(listed(d), {4, 6, 8, 2});
}

TEST(Arrays, WhereBothReadingsFitThePointerDecides) {
  int d[4] = {1, 2, 3, 4};
  const std::vector<int> ones(4, 1);
  vector<int> out(4);
  const auto sum = [](auto... x) { return (0 + ... + x); };
  EXPECT_OK(vl::transform(d, ones.data(), out.begin(), sum));
  EXPECT_SAME(download(out), {2, 3, 4, 5});
  EXPECT_OK(vl::transform(d, d + 2, out.begin(), sum));
  EXPECT_SAME(download(out), {1, 2, 4, 5});
  EXPECT_ERROR(vl::transform(d, d + 4, out.begin(), sum), errc::invalid_argument, "one range or two");
}

TEST(Arrays, ASecondInputInsideAnArrayEndsWithIt) {
  int d[4] = {1, 2, 3, 4};
  vector<int> out(4);
  EXPECT_ERROR(vl::transform(d, d + 2, out.begin(), _1 + _2), errc::out_of_range);
}

}  // namespace
}  // namespace volley::test
