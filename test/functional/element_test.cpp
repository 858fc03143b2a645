// Element types have the host's layout on the device.
#include <array>
#include <complex>
#include <cstdint>
#include <utility>
#include <vector>

#include "support/elements.hpp"
#include "support/support.hpp"

namespace volley::test {

/// Its members are described out of order, one is not described, and one is over-aligned.
struct awkward {
  std::uint8_t first;
  std::uint16_t hidden;
  alignas(16) std::int32_t last;
};
BOOST_DESCRIBE_STRUCT(awkward, (), (last, first))

namespace {

TEST(Elements, BoolIsOneByte) {
  const vector<int> in(std::vector{0, 256, 2, 0});
  vector<bool> flags(4, false);
  EXPECT_OK(vl::copy(in, flags));
  std::array<bool, 4> host{};
  EXPECT_OK(vl::copy(flags, host));
  EXPECT_EQ(host, (std::array{false, true, true, false}));
  EXPECT_SAME(download(flags), {false, true, true, false});
  EXPECT_EQ(value_of(vl::reduce(flags, 0)), 2);
}

TEST(Elements, PlaceholdersReachMembers) {
  const vector<point> points(std::vector<point>{{1, 2}, {3, 4}});
  vector<float> out(2);
  EXPECT_OK(vl::transform(points, out, _1[&point::x] * 10 + _1[&point::y]));
  EXPECT_SAME(download(out), {12.0F, 34.0F});
}

TEST(Elements, PaddedStructsAreElementsAndCaptures) {
  vector<padded> v(std::vector<padded>{{'a', 0.5}, {'b', 1.5}});
  const padded other{'z', 1e100};
  EXPECT_OK(vl::transform(v, v, [=](auto p) {
    return if_else(p[&padded::tag] == 'a', other, make<padded>(p[&padded::tag] + 1, p[&padded::value] * 2));
  }));
  EXPECT_SAME(download(v), {other, {'c', 3.0}});
}

TEST(Elements, NestedStructsWithArraysWorkInOpenclC) {
  const nested constant{true, {'q', 2.5}, {1, -2, 3}};
  vector<nested> v(33, constant);
  EXPECT_SAME(download(v), std::vector<nested>(33, constant));

  const nested step{false, {1, 0.25}, {10, 20, 30}};
  VOLLEY_CLOSURE(nested, advance_by_step, (nested n), (step), {
    const padded inner = step.inner;
    n.flag = n.flag && step.flag;
    n.inner.tag += inner.tag;
    n.inner.value += inner.value;
    for (int i = 0; i < 3; ++i) n.samples[i] += step.samples[i];
    return n;
  });
  EXPECT_OK(vl::transform(v, v, advance_by_step));
  EXPECT_SAME(download(v), std::vector<nested>(33, {false, {'r', 2.75}, {11, 18, 33}}));
}

TEST(Elements, LayoutFollowsTheHostsOffsets) {
  const vector<awkward> v(std::vector<awkward>{{1, 2, 300}, {4, 5, 600}});
  vector<int> out(2);
  EXPECT_OK(vl::transform(v, out, _1[&awkward::first] + _1[&awkward::last]));
  EXPECT_SAME(download(out), {301, 604});
}

TEST(Elements, PairsOpenAndBuild) {
  using in_pair = std::pair<std::int8_t, double>;
  using out_pair = std::pair<double, int>;
  const vector<in_pair> in(std::vector<in_pair>{{-1, 0.5}, {2, 8.0}});
  vector<out_pair> out(2, uninitialized);
  EXPECT_OK(vl::transform(in, out, [](auto p) { return make<out_pair>(vl::get<1>(p), vl::get<0>(p)); }));
  EXPECT_SAME(download(out), {{0.5, -1}, {8.0, 2}});
}

TEST(Elements, ComplexNumbersHaveTwoParts) {
  using complex = std::complex<float>;
  vector<complex> v(std::vector<complex>{{1, 2}, {0, 1}});
  VOLLEY_FUNCTION(complex, square, (complex z), {
    const float real = z.x * z.x - z.y * z.y;
    z.y *= 2 * z.x;
    z.x = real;
    return z;
  });
  EXPECT_OK(vl::transform(v, v, square));
  EXPECT_SAME(download(v), {{-3, 4}, {-1, 0}});
}

TEST(Elements, OpenclVectorsWorkByComponent) {
  const vector<float4> v(100, float4{1, 2, 3, 4});
  EXPECT_EQ(value_of(vl::reduce(v)), (float4{100, 200, 300, 400}));
}

}  // namespace
}  // namespace volley::test
