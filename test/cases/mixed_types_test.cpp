// Two inputs of different types are compared and copied as `std` does it, and neither is narrowed.
#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

#include "support/support.hpp"

namespace volley::test {
namespace {

using floats = std::vector<float>;

const std::vector<int> whole{1, 2, 2, 3};
const floats halves{1.5F, 2.0F, 2.5F};

void expect_as_std(const auto& ours, const auto& theirs, const auto& first, const auto& second, const auto&... order) {
  floats expected;
  theirs(first.begin(), first.end(), second.begin(), second.end(), std::back_inserter(expected), order...);
  vector<float> out(first.size() + second.size());
  EXPECT_SAME(download(out.begin(), ours(first, second, out, order...)), expected);
}

#define STD(name) [](auto... arguments) { return std::name(arguments...); }

TEST(MixedTypes, AreMergedAsTheyAre) {
  expect_as_std(vl::merge, STD(merge), whole, halves);
  expect_as_std(vl::merge, STD(merge), std::vector<signed char>{-1, 100}, std::vector{0, 300});
  expect_as_std(vl::merge, STD(merge), halves, whole,
                [](auto a, auto b) { return a / 2 < b / 2; });  // NOLINT(*-integer-division)

  floats keys(7);
  floats values(7);
  EXPECT_OK(vl::merge_by_key(whole, halves, whole, halves, keys, values));
  EXPECT_SAME(keys, {1, 1.5, 2, 2, 2, 2.5, 3});
  EXPECT_SAME(values, keys);
}

TEST(MixedTypes, MakeSetsAsTheyAre) {
  expect_as_std(vl::set_union, STD(set_union), whole, halves);
  expect_as_std(vl::set_intersection, STD(set_intersection), whole, halves);
  expect_as_std(vl::set_difference, STD(set_difference), whole, halves);
  expect_as_std(vl::set_symmetric_difference, STD(set_symmetric_difference), whole, halves);
  EXPECT_FALSE(value_of(vl::includes(whole, floats{1.5F, 2.5F})));
  EXPECT_TRUE(value_of(vl::includes(whole, floats{1.0F, 3.0F})));
}

TEST(MixedTypes, AreComparedAsTheyAre) {
  const floats close{1.0F, 2.0F, 2.5F, 3.0F};
  EXPECT_FALSE(value_of(vl::equal(whole, close)));
  EXPECT_FALSE(value_of(vl::is_permutation(whole, close)));
  EXPECT_TRUE(value_of(vl::lexicographical_compare(whole, close)));
  EXPECT_EQ(value_of(vl::mismatch(whole, close)).first - whole.begin(), 2);
  EXPECT_EQ(value_of(vl::search(whole, floats{2.5F})), whole.end());
  EXPECT_EQ(value_of(vl::find_end(whole, floats{2.5F})), whole.end());
  EXPECT_EQ(value_of(vl::inner_product(whole, close, 0.0F)), 19.0F);
  std::vector<int> places(3);
  EXPECT_OK(vl::lower_bound(whole, halves, places));
  EXPECT_SAME(places, {1, 1, 3});
}

TEST(MixedTypes, AValueIsNotNarrowedEither) {
  EXPECT_EQ(value_of(vl::count(whole, 2.5F)), 0U);
  EXPECT_EQ(value_of(vl::find(whole, 2.5F)), whole.end());
  EXPECT_EQ(value_of(vl::search_n(whole, 2, 2.5F)), whole.end());
  EXPECT_EQ(value_of(vl::lower_bound(whole, 2.5F)) - whole.begin(), 3);
  EXPECT_FALSE(value_of(vl::binary_search(whole, 2.5F)));
  std::vector<int> kept = whole;
  EXPECT_OK(vl::replace(kept, 2.5F, 0));
  EXPECT_EQ(value_of(vl::remove(kept, 2.5F)), kept.end());
  EXPECT_SAME(kept, whole);
}

}  // namespace
}  // namespace volley::test
