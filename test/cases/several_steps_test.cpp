// Calls that are made of several steps: when there is nothing to do, and when memory is short.
#include <algorithm>
#include <numeric>
#include <vector>

#include "support/elements.hpp"
#include "support/memory.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

std::vector<int> falling(int size) {
  std::vector<int> values(size);
  std::iota(values.rbegin(), values.rend(), 0);
  return values;
}

TEST(SeveralSteps, NoElementBelongsAtTheEnd) {
  vector<int> v(falling(100));
  EXPECT_OK(vl::nth_element(v.begin(), v.end(), v.end()));
  EXPECT_OK(vl::nth_element(v.begin(), pending_position(v.begin(), 100, 100), v.end()));
  EXPECT_SAME(download(v), falling(100));
}

TEST(SeveralSteps, EndsInTheWrongOrderAreAnInvalidArgument) {
  vector<int> v{1, 2, 3};
  EXPECT_ERROR(vl::rotate(v.begin(), v.end(), v.begin() + 1), errc::invalid_argument);
  EXPECT_ERROR(vl::rotate(v.begin() + 1, v.begin(), v.end()), errc::invalid_argument);
  EXPECT_ERROR(vl::rotate(v.end(), v.begin() + 1, v.begin()), errc::invalid_argument);
}

TEST(SeveralSteps, ARotationThatDoesNotFitLeavesHostMemoryIntact) {
  std::vector<int> host = falling(1 << 20);
  std::vector<int> expected = host;
  const spare_memory limit(1 << 20);
  if (vl::rotate(host, host.begin() + 1000).wait()) std::ranges::rotate(expected, expected.begin() + 1000);
  EXPECT_SAME(host, expected);
}

TEST(SeveralSteps, ASelectionWithNoRoomSorts) {
  vector<int> v(falling(1 << 17));
  strategy_within(32 << 10, [&] { return vl::nth_element(v, v.begin() + 50); });
  EXPECT_EQ(value_of(vl::read(v.begin() + 50)), 50);
}

TEST(SeveralSteps, HostOutputsThatOnlyJustFitAreStreamed) {
  std::vector<int> keys(1 << 17, 1);
  std::vector<int> values = falling(1 << 17);
  keys.back() = 2;
  const spare_memory limit(2 << 20);
  EXPECT_EQ(value_of(vl::unique_by_key(keys, values)).second - values.begin(), 2);
  EXPECT_EQ(values[1], 0);
}

TEST(SeveralSteps, AComparisonIsNoFold) {
  const vector<int> in{1, 1, 2};
  EXPECT_ERROR(vl::reduce_by_key(in, in, discard, discard, _1 == _2), errc::invalid_argument, "unlike in Thrust");
}

}  // namespace
}  // namespace volley::test
