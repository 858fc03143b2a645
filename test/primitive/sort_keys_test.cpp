// The orders that a radix sort serves, beyond a number's own.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "support/support.hpp"

namespace volley::test {
namespace {

using std::uint32_t;
using words = std::vector<uint32_t>;

bool took_radix_sort(const future<void>& call) {
  EXPECT_FIRST_CHOICE(call);
  return call.report().strategy.find("radix") != std::string::npos;
}

TEST(SortKeys, AFunctionOfEachElementIsOne) {
  const words given = random_values<uint32_t>(30'011);
  const auto expect_radix = [&](const auto& order) {
    words expected = given;
    std::ranges::stable_sort(expected, order);
    vector<uint32_t> data(given);
    EXPECT_TRUE(took_radix_sort(vl::sort(data, order)));
    EXPECT_SAME(download(data), expected);
  };
  expect_radix([](auto a, auto b) { return a % 100U < b % 100U; });
  expect_radix([](auto a, auto b) { return a % 100U > b % 100U; });
  expect_radix([](auto a, auto b) { return b % 100U < a % 100U; });
}

TEST(SortKeys, AKeptPlanDoesNotTakeTwoFunctionsForOne) {
  for (const uint32_t other : {0U, 1U}) {
    // On even numbers both are the plain order.
    vector<uint32_t> data{6, 2, 8, 4};
    const auto call = vl::sort(data, [other](auto a, auto b) { return a + other < b + 0U; });
    EXPECT_EQ(took_radix_sort(call), other == 0);
    EXPECT_SAME(download(data), {2, 4, 6, 8});
  }
}

TEST(SortKeys, MayBeLookedUpButNotInTheRangeItself) {
  const vector<uint32_t> ranks{3, 1, 2, 0};
  vector<uint32_t> data{0, 1, 2, 3};
  const auto by = [](const auto& table) { return [rank = table.view()](auto a, auto b) { return rank[a] < rank[b]; }; };
  EXPECT_TRUE(took_radix_sort(vl::sort(data, by(ranks))));
  EXPECT_SAME(download(data), {3, 1, 2, 0});
  EXPECT_ERROR(vl::sort(data, by(std::as_const(data))), errc::invalid_argument, "overlap");
}

TEST(SortKeys, PairsKeepNaNsLastAndZerosTied) {
  using pair = std::pair<float, std::int8_t>;
  const std::vector<float> firsts{NAN, 0.0F, -0.0F, -1.5F, INFINITY, -NAN};
  std::vector<pair> given;
  for (const uint32_t each : random_values<uint32_t>(9'001))
    given.emplace_back(firsts[each % 6], static_cast<std::int8_t>(each / 6 % 5 - 2));
  const auto rank = [&](uint32_t i) {
    return std::pair(std::isnan(given[i].first) ? 9.0F : std::min(given[i].first, 8.0F), given[i].second);
  };
  for (const bool descends : {false, true}) {
    words expected(given.size());
    std::iota(expected.begin(), expected.end(), 0U);
    vector<uint32_t> order(expected);
    std::ranges::stable_sort(expected,
                             [&](uint32_t i, uint32_t j) { return descends ? rank(j) < rank(i) : rank(i) < rank(j); });
    vector<pair> keys(given);
    EXPECT_TRUE(took_radix_sort(descends ? vl::sort_by_key(keys, order, vl::greater) : vl::sort_by_key(keys, order)));
    EXPECT_SAME(download(order), expected);
  }
}

TEST(SortKeys, AZipsColumnsAreSortedWhereTheyLie) {
  const words first = random_between<uint32_t>(30'011, 0, 50, 1);
  const words second = random_between<uint32_t>(30'011, 0, 900, 2);
  std::vector<std::tuple<uint32_t, uint32_t>> expected;
  for (std::size_t i = 0; i < first.size(); ++i) expected.emplace_back(first[i], second[i]);
  vector<uint32_t> left(first);
  vector<uint32_t> right(second);
  const auto both = views::zip(left, right);

  const auto call = vl::sort(both.begin() + 5, both.end(), vl::get<1>(_1) > vl::get<1>(_2));
  EXPECT_TRUE(took_radix_sort(call));
  EXPECT_EQ(call.report().strategy.find("copy"), std::string::npos);
  std::stable_sort(expected.begin() + 5, expected.end(),
                   [](auto a, auto b) { return std::get<1>(a) > std::get<1>(b); });
  EXPECT_SAME(download(both), expected);

  EXPECT_TRUE(took_radix_sort(vl::sort(both)));
  std::ranges::sort(expected);
  EXPECT_SAME(download(both), expected);
}

}  // namespace
}  // namespace volley::test
