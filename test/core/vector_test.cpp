#include <cstdint>
#include <list>
#include <type_traits>
#include <utility>
#include <vector>

#include "support/support.hpp"

namespace volley::test {
namespace {

static_assert(!std::is_copy_constructible_v<vector<int>> && std::is_nothrow_move_constructible_v<vector<int>>);

TEST(Vector, Constructors) {
  const command_queue q = default_queue();
  const std::vector host{1, 2, 3};
  const vector<int> source(host, q);
  EXPECT_SAME(download(source), host);
  EXPECT_SAME(download(vector<int>(3, 7, q)), {7, 7, 7});
  EXPECT_SAME(download(vector<int>(3, q)), {0, 0, 0});
  EXPECT_SAME(download(vector<int>(host.begin() + 1, host.end(), q)), {2, 3});
  EXPECT_SAME(download(vector<int>(source.begin() + 1, source.end(), q)), {2, 3});
  EXPECT_EQ(vector<int>(3, uninitialized, q).size(), 3U);
}

TEST(Vector, MayBeEmpty) {
  for (const auto& v : {vector<int>(), vector<int>(0), vector<int>(std::vector<int>{})}) {
    EXPECT_OK(v);
    EXPECT_TRUE(v.empty());
    EXPECT_TRUE(v.begin() == v.end());
    EXPECT_SAME(download(v), {});
  }
}

TEST(Vector, MovesKeepIteratorsAndClonesAreIndependent) {
  vector<int> original(std::vector{1, 2, 3});
  const auto first = original.begin();
  const vector<int> cloned = original.clone();
  vector<int> moved = std::move(original);
  vl::write(first, 9);
  EXPECT_SAME(download(moved), {9, 2, 3});
  EXPECT_SAME(download(cloned), {1, 2, 3});
}

TEST(Vector, ReadsAndWritesOneElement) {
  vector<int> v(3, 0);
  const auto before = vl::read(v.begin() + 1);
  vl::write(v.begin() + 1, 5);
  vl::write(v.begin() + 2, vl::reduce(v, 1));
  EXPECT_EQ(value_of(before), 0);
  EXPECT_SAME(download(v), {0, 5, 6});
}

TEST(Vector, ModifiersKeepTheContentsWithWorkInFlight) {
  const command_queue q(default_queue().context());
  std::vector host{1, 2, 3, 4, 5};
  vector<int> v(host, q);
  const auto modify = [](auto& c) {
    c.reserve(1000);
    c.push_back(6);
    c.resize(8);
    c.resize(5000, 7);
    c.insert(c.begin() + 1, 8);
    c.insert(c.begin() + 3, 2, 9);
    c.erase(c.begin());
    c.erase(c.begin() + 6, c.begin() + 100);
    c.pop_back();
    c.resize(20);
    c.shrink_to_fit();
  };

  hold held(q);
  vl::transform(v, v, _1 + 1);
  modify(v);
  held.release();

  for (int& x : host) ++x;
  modify(host);
  EXPECT_SAME(download(v), host);
  EXPECT_LT(v.capacity(), 1000U);
  v.clear();
  EXPECT_TRUE(v.empty());
}

TEST(Vector, AGrowthThatFailsLosesNothing) {
  vector<int> v(std::vector{1, 2, 3}, command_queue(default_queue().context()));
  EXPECT_ERROR(v.resize(std::size_t{1} << 50), errc::out_of_memory);
  v.clear_error();
  EXPECT_SAME(download(v), {1, 2, 3});
}

TEST(Vector, ReachesPastFourGibibytes) {
  constexpr std::size_t n = (std::size_t{1} << 30) + 100;
  const device owner = default_queue().device();
  vector<int> v(n, uninitialized, command_queue(context(owner)));
  if (owner.max_memory_alloc_size() < n * sizeof(int) && v.error()) {
    EXPECT_EQ(v.error(), errc::out_of_memory);
    return;
  }
  ASSERT_FALSE(v.error()) << v.error().message();
  vl::fill(v.begin(), v.begin() + 100, 1);
  vl::fill(v.end() - 100, v.end(), 2);
  EXPECT_SAME(download(v.begin(), v.begin() + 100), std::vector<int>(100, 1));
  EXPECT_SAME(download(v.end() - 100, v.end()), std::vector<int>(100, 2));
}

}  // namespace
}  // namespace volley::test
