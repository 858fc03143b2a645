// A comparator under which all elements are equal.
#include <algorithm>
#include <cstddef>
#include <vector>

#include "support/support.hpp"

namespace volley::test {
namespace {

TEST(Ties, SortPermutesAndStableSortChangesNothing) {
  const auto never = [](auto a, auto b) { return a < b && b < a; };
  for (const std::vector<int>& input : {std::vector{3, 1, 2}, random_values<int>(4097)}) {
    vector<int> v(input);
    EXPECT_OK(vl::stable_sort(v, never));
    EXPECT_SAME(download(v), input);
    EXPECT_OK(vl::sort(v, never));
    EXPECT_TRUE(std::ranges::is_permutation(download(v), input));
  }
}

}  // namespace
}  // namespace volley::test
