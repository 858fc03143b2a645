// Searches for many values, which take other ways where those are in order.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "support/support.hpp"

namespace volley::test {
namespace {

using std::uint32_t;
using words = std::vector<uint32_t>;

TEST(Bisect, FindsValuesInAnyOrder) {
  constexpr std::size_t size = 600'011;
  words in_order = random_between<uint32_t>(size, 0, 1'000'002, 2);
  std::ranges::sort(in_order);
  words nearly_in_order = in_order;
  for (std::size_t i = 500; i < size; i += 977) nearly_in_order[i] = in_order[i * 7 % size];

  for (const std::size_t keys : {0U, 15U, 70'001U, 1U << 19U, 2'500'009U}) {
    words sorted = random_between<uint32_t>(keys, 1, 1'000'000, 1);
    std::ranges::sort(sorted);
    // The number of keys below each value.
    words below(1'000'004);
    for (const uint32_t key : sorted) ++below[key + 1];
    std::partial_sum(below.begin(), below.end(), below.begin());
    const vector<uint32_t> table(sorted);

    for (words values : {in_order, nearly_in_order, random_between<uint32_t>(size, 0, 1'000'002, 3)}) {
      vector<uint32_t> data(values);
      EXPECT_FIRST_CHOICE(vl::lower_bound(table, data, data));
      for (uint32_t& each : values) each = below[each];
      EXPECT_SAME(download(data), values) << keys << " keys";
    }
  }
}

}  // namespace
}  // namespace volley::test
