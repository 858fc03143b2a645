#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "support/elements.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

template <class In, class Out>
void expect_transform_at_offsets() {
  const auto function = [](auto x) { return x / 3 + 1; };
  for (const std::size_t n : edge_sizes) {
    for (const auto& [from, to] : {std::pair(0, 0), std::pair(1, 3)}) {
      SCOPED_TRACE(testing::Message() << n << " elements from " << from << " to " << to);
      const auto host = random_values<In>(n + from);
      std::vector<Out> expected(n + to + 2, 42);
      const vector<In> in(host);
      vector<Out> out(expected);
      const auto end = vl::transform(in.begin() + from, in.end(), out.begin() + to, function);
      std::transform(host.begin() + from, host.end(), expected.begin() + to, function);
      EXPECT_FIRST_CHOICE(end);
      EXPECT_TRUE(value_of(end) == out.end() - 2);
      EXPECT_SAME(download(out), expected);
    }
  }
}

TEST(Map, TransformsWords) { expect_transform_at_offsets<std::uint32_t, std::uint32_t>(); }
TEST(Map, TransformsBytesIntoLongs) { expect_transform_at_offsets<std::int8_t, std::int64_t>(); }
TEST(Map, TransformsLongsIntoBytes) { expect_transform_at_offsets<std::uint64_t, std::uint8_t>(); }

TEST(Map, TransformsTwoInputsInPlace) {
  for (const std::size_t n : edge_sizes) {
    auto a = random_maps(n);
    const auto b = random_maps(n + 1);
    vector<affine> left(a);
    const vector<affine> right(b);
    EXPECT_FIRST_CHOICE(vl::transform(left.begin(), left.end(), right.begin() + 1, left.begin(), compose));
    std::transform(a.begin(), a.end(), b.begin() + 1, a.begin(), compose_on_host);
    EXPECT_SAME(download(left), a);
  }
}

TEST(Map, FillIotaAndCopyLeaveTheirNeighbours) {
  for (const std::size_t n : edge_sizes) {
    const auto size = static_cast<std::ptrdiff_t>(n);
    std::vector<int> expected(3 * n + 4, -1);
    vector<int> v(expected);
    EXPECT_FIRST_CHOICE(vl::fill(v.begin() + 1, v.begin() + 1 + size, 7));
    EXPECT_FIRST_CHOICE(vl::iota(v.begin() + 2 + size, v.begin() + 2 + 2 * size, -5));
    EXPECT_FIRST_CHOICE(vl::copy(v.begin() + 2 + size, v.begin() + 2 + 2 * size, v.begin() + 3 + 2 * size));
    std::fill_n(expected.begin() + 1, n, 7);
    std::iota(expected.begin() + 2 + size, expected.begin() + 2 + 2 * size, -5);
    std::copy_n(expected.begin() + 2 + size, n, expected.begin() + 3 + 2 * size);
    EXPECT_SAME(download(v), expected);
  }
}

TEST(Map, AShiftedOverlapIsNoRace) {
  const auto host = random_between<int>(300'007, 0, 1000);
  for (const auto& [from, to] : {std::pair(0, 1), std::pair(1, 0)}) {
    std::vector<int> expected = host;
    vector<int> v(host);
    EXPECT_OK(vl::transform(v.begin() + from, v.end() - to, v.begin() + to, _1 + 1));
    std::transform(host.begin() + from, host.end() - to, expected.begin() + to, [](int x) { return x + 1; });
    EXPECT_SAME(download(v), expected);
  }
}

TEST(Map, ForEachMayChangeItsElement) {
  vector<int> v{1, 2, 3};
  EXPECT_FIRST_CHOICE(vl::for_each(v, [](auto& x) { x *= 2; }));
  EXPECT_SAME(download(v), {2, 4, 6});
}

TEST(Map, StopsAtAPendingSize) {
  constexpr std::size_t bound = 70'001;
  for (const std::size_t n : {0, 1, 4097, 70'001}) {
    vector<int> v(bound, 1);
    const auto end = vl::transform(v.begin(), pending_position(v.begin(), n, bound), v.begin(), _1 + 1);
    vl::fill(end, v.end(), 3);
    std::vector<int> expected(bound, 3);
    std::fill_n(expected.begin(), n, 2);
    EXPECT_FIRST_CHOICE(end);
    EXPECT_SAME(download(v), expected);
  }
}

TEST(Map, ForEachVisitsEveryElementOnce) {
  constexpr int n = 4097;
  vector<int> visits(n + 1, 0);
  const auto counters = visits.view();
  VOLLEY_CLOSURE(void, visit, (int i), (counters), { atomic_inc(counters + i); });
  EXPECT_FIRST_CHOICE(vl::for_each(views::iota(0, n), visit));
  std::vector<int> expected(n, 1);
  expected.push_back(0);
  EXPECT_SAME(download(visits), expected);
}

}  // namespace
}  // namespace volley::test
