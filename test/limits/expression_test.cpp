// The limits of a function that doc/limits.md states: right results up to each, and a clear error past it.
#include <array>
#include <numeric>
#include <vector>

#include "support/interposer.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

/// Runs `function`, which takes plain and traced values alike, on both sides.
template <class F>
void expect_as_on_host(const F& function) {
  const std::vector<unsigned> in = random_values<unsigned>(64);
  std::vector<unsigned> expected(in.size());
  std::vector<unsigned> actual(in.size());
  std::ranges::transform(in, expected.begin(), function);
  ASSERT_OK(transform(in, actual, function));
  EXPECT_SAME(actual, expected);
}

void expect_refusal_of(const auto& function, const char* cause) {
  std::vector<unsigned> data{1, 2};
  EXPECT_ERROR(transform(data, data, function), errc::invalid_argument, cause);
  EXPECT_SAME(data, (std::vector{1U, 2U}));
  default_queue().finish();
}

template <class C, class T>
T either(const C& condition, const T& a, const T& b) {
  if constexpr (std::is_same_v<C, bool>) {
    return condition ? a : b;
  } else {
    return if_else(condition, a, b);
  }
}

auto nested_to(int depth) {
  return [depth](auto x) {
    auto y = x;
    for (int level = 0; level < depth; ++level) y = level % 2 == 0 ? y * x : y + x;
    return y;
  };
}

TEST(Depth, IsRightUpToItsLimit) { expect_as_on_host(nested_to(990)); }

TEST(Depth, IsRefusedPastItWithoutExhaustingTheStack) {
  expect_refusal_of(nested_to(1000), "nested more than 1000 deep");
  expect_refusal_of(nested_to(500'000), "nested more than 1000 deep");
}

TEST(Sharing, CostsNothingWhereEachValueIsUsedTwice) {
  expect_as_on_host([](auto x) {
    for (int level = 0; level < 200; ++level) x = x * x + x;
    return x;
  });
}

TEST(Sharing, CostsLittleUnderSeparateConditions) {
  expect_as_on_host([](auto x) {
    const decltype(x) one = 1U;
    auto y = x;
    auto bits = x;
    for (int level = 0; level < 40; ++level) {
      bits = (bits * bits + x) >> one;
      y = either(bits < x, either((bits & one) == one, y + x, x), either(bits != x, y * bits, bits)) +
          either(bits != one, y, one);
    }
    return y;
  });
}

TEST(Size, IsRefusedPastItsLimit) {
  const auto wide = [](auto x) {
    std::vector values(150'000, x);
    for (auto& value : values) value = x * x;
    for (std::size_t at = 0; at + 1 < values.size(); at += 2) values.push_back(values[at] + values[at + 1]);
    return values.back();
  };
  expect_refusal_of(wide, "more than 200000 operations");
}

template <std::size_t Words>
auto looking_up() {
  std::array<unsigned, Words> table{};
  std::iota(table.begin(), table.end(), 7U);
  return [table](auto x) {
    using whole = std::conditional_t<std::is_same_v<decltype(x), unsigned>, decltype(table), expr<decltype(table)>>;
    return whole(table)[x % unsigned{Words}];
  };
}

TEST(Captures, AreRightUpToWhatEveryDeviceTakes) { expect_as_on_host(looking_up<800 / sizeof(unsigned)>()); }

TEST(Captures, GoInABufferPastThat) { expect_as_on_host(looking_up<4099>()); }

TEST(Captures, ManyConstantsGoInABufferToo) {
  const auto polynomial = [](unsigned seed) {
    return [seed](auto x) {
      std::vector terms(1200, x);
      for (unsigned k = 0; k < terms.size(); ++k) terms[k] = x ^ (seed * k);
      for (std::size_t at = 0; at + 1 < terms.size(); at += 2) terms.push_back(terms[at] + terms[at + 1]);
      return terms.back();
    };
  };
  expect_as_on_host(polynomial(3));
  const call_counter<clBuildProgram> builds;
  expect_as_on_host(polynomial(77));
  EXPECT_EQ(builds.count(), 0);
}

TEST(LazyRanges, NestUpToTheirLimitAndAreRefusedPastIt) {
  const vector<int> v{1, 2, 3};
  range<const int> nested = subrange(v.begin(), v.end());
  for (int layer = 1; layer <= 100'000; ++layer) {
    nested = views::transform(nested, std::identity{});
    if (layer == 990) {
      EXPECT_SAME(download(nested), (std::vector{1, 2, 3}));
    }
  }
  EXPECT_ERROR(to_host(nested), errc::invalid_argument, "made of more than 1000 others");

  range<const int> doubled = subrange(v.begin(), v.end());
  for (int layer = 0; layer < 60; ++layer) doubled = views::transform(views::zip(doubled, doubled), get<0>(_1));
  EXPECT_ERROR(to_host(doubled), errc::invalid_argument, "made of more than 1000 others");
  default_queue().finish();
}

struct largest {
  int key;
  std::array<int, 16'383> rest;
  bool operator==(const largest&) const = default;
};
BOOST_DESCRIBE_STRUCT(largest, (), (key, rest))

struct large {
  int key;
  std::array<int, 1023> rest;
  bool operator==(const large&) const = default;
};
BOOST_DESCRIBE_STRUCT(large, (), (key, rest))

template <class T>
void expect_sorts() {
  std::vector<T> host(37);
  for (std::size_t i = 0; i < host.size(); ++i) host[i].rest.fill(host[i].key = static_cast<int>(i * 11 % 37));
  vector<T> v(host);
  EXPECT_OK(sort(v, !(_1[&T::key] >= _2[&T::key])));
  std::ranges::sort(host, {}, &T::key);
  EXPECT_TRUE(download(v) == host);
}

TEST(ElementSize, IsRightAtItsLimit) {
  default_queue().device().is_gpu() ? expect_sorts<large>() : expect_sorts<largest>();
}

TEST(Rank, IsRightAtItsLimit) {
  vector<int> v(views::iota(0, 256));
  std::vector<int> bits_reversed(256);
  for (int i = 0; i < 256; ++i) {
    for (int bit = 0; bit < 8; ++bit) bits_reversed[i] |= (i >> bit & 1) << (7 - bit);
  }
  EXPECT_SAME(download(make_view(v, 2, 2, 2, 2, 2, 2, 2, 2).transposed()), bits_reversed);
}

TEST(ForEach, ChangesElementsOnlyOfAWritableRange) {
  vector<int> v{1, 2, 3};
  const auto doubling = [](auto& x) { x *= 2; };
  EXPECT_FIRST_CHOICE(for_each(v, doubling));
  EXPECT_ERROR(for_each(std::as_const(v), doubling), errc::invalid_argument, "a const range");
  EXPECT_SAME(download(v), (std::vector{2, 4, 6}));
  default_queue().finish();
}

}  // namespace
}  // namespace volley::test
