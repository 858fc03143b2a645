// Places, loops and branches, beside the same text in plain C++.
#include <algorithm>
#include <array>
#include <boost/describe/class.hpp>
#include <cmath>
#include <complex>
#include <numeric>
#include <optional>
#include <tuple>
#include <vector>

#include "support/interposer.hpp"
#include "support/support.hpp"

namespace volley::test {

struct mover {
  float mass;
  float3 speed;
};
BOOST_DESCRIBE_STRUCT(mover, (), (mass, speed))

namespace {

/// `function` of 0 up to `size`.
auto tabled(int size, const auto& function) { return download(views::transform(views::iota(0, size), function)); }

auto outcome_of(const auto& function) { return to_host(views::transform(views::iota(0, 4), function)); }

TEST(Places, MembersLanesAndBindingsAreAssigned) {
  vector<mover> movers{{1, {1, 2, 3}}};
  EXPECT_OK(vl::for_each(movers, [](auto& m) {
    auto copy = m[&mover::mass];
    const auto& same = m[&mover::mass];
    copy += 100;
    m[&mover::mass] = 7;
    m[&mover::speed][2] -= same;
    auto& [x, y, z] = m[&mover::speed];
    x += y;
    auto [mass, speed] = m;
    mass = copy;
    y = mass;
  }));
  const mover moved = download(movers).at(0);
  EXPECT_EQ(moved.mass, 7);
  EXPECT_TRUE((moved.speed == float3{3, 101, -4}));
}

TEST(Places, AReferenceThatIsReturnedStillWorks) {
  const vector<mover> movers{{5, {}}};
  const auto mass = [](auto m) -> decltype(auto) { return m[&mover::mass]; };
  EXPECT_SAME(download(views::transform(movers, [&](auto m) { return mass(m) + 1; })), {6.0F});
}

TEST(Places, AZipUnpacksAndOnlyWhatChangesIsWritten) {
  vector<int> x{1, 2};
  vector<int> r{10, 20};
  const vector<int> p{3, 4};
  const auto alpha = vl::reduce(p);
  EXPECT_OK(vl::for_each(views::zip(x, r, p, views::iota(1, 3)), [=](auto& a, auto& b, auto step, auto turns) {
    a += alpha * step;
    for_(0, turns, [&](auto) { b -= step; });
  }));
  EXPECT_SAME(download(x), {22, 30});
  EXPECT_SAME(download(r), {7, 12});
  EXPECT_ERROR(vl::for_each(views::zip(x, p), [](auto& a, auto& b) { b = a; }), errc::invalid_argument, "only be read");
  EXPECT_SAME(download(views::transform(views::zip(x, p), _1 + _2)), {25, 34});
  const auto both = [](auto a, auto b) { return std::tuple(a - b, std::pair(b, 0.5F)); };
  EXPECT_EQ(download(views::transform(views::zip(x, p), both)).at(1), std::tuple(26, std::pair(4, 0.5F)));
}

TEST(Loops, BuildNothingForNewBounds) {
  const auto sum_up_to = [](int most) {
    return [most](auto x) {
      auto sum = x * 0;
      for_(x, most, [&](auto i) { sum += i; });
      return sum;
    };
  };
  EXPECT_SAME(tabled(3, sum_up_to(2)), {1, 1, 0});
  const call_counter<clBuildProgram> builds;
  EXPECT_SAME(tabled(3, sum_up_to(10'000)), {49'995'000, 49'995'000, 49'994'999});
  EXPECT_EQ(builds.count(), 0);
}

TEST(Loops, CountUpToTheEndOfTheirType) {
  const auto turns = [](auto step) {
    expr<int> made = 0;
    for_(std::uint8_t{250}, std::uint8_t{255}, step * 2, [&](auto) { ++made; });
    return made;
  };
  EXPECT_SAME(tabled(4, turns), {0, 3, 2, 1});
  EXPECT_ERROR(outcome_of([](auto x) { return for_(0, x, 0, [](auto) {}), x; }), errc::invalid_argument, "at least 1");
}

TEST(Loops, OneThatChangesNothingElseOnlyRunsWhereItIsNeeded) {
  const auto collatz = [](auto n) {
    expr<int> steps = 0;
    while_([&] { return n != 1; }, [&] { n = if_else(n % 2 == 0, n / 2, 3 * n + 1), ++steps; });
    return steps;
  };
  EXPECT_SAME(tabled(4, [&](auto n) { return if_else(n > 0, collatz(n), -1); }), {-1, 0, 1, 7});
}

TEST(Loops, WorkInEveryKindOfFunction) {
  const auto digits = [](auto n) {
    auto sum = n * 0;
    while_([&] { return n > 0; }, [&] { sum += n % 10, n /= 10; });
    return sum;
  };
  vector<int> v{99, 100, 23, 7};
  EXPECT_OK(vl::sort(v, [&](auto a, auto b) { return digits(a) < digits(b); }));
  EXPECT_SAME(download(v), {100, 23, 7, 99});
  const auto gcd = [](auto a, auto b) {
    while_([&] { return b != 0; }, [&] { a = std::exchange(b, a % b); });
    return a;
  };
  EXPECT_EQ(value_of(vl::reduce(views::transform(views::iota(2, 5000), _1 * 6), 0, gcd)), 6);
  const auto sums = make_view(views::transform(v, digits));
  EXPECT_SAME(tabled(2, [&](auto i) { return sums[i] * 100 + sums[sums[i] % 4 + 1]; }), {107, 507});

  vector<int> out(4);
  EXPECT_OK(vl::stencil(v, out, 1, [](auto near) {
    expr<int> sum = 0;
    for_(-1, 2, [&](auto dx) { sum += near(dx); });
    return sum;
  }));
  EXPECT_SAME(download(out), {223, 130, 129, 205});
}

TEST(Loops, RunOverFuturesInNoFunction) {
  const command_queue q{context(default_queue().device())};
  const auto n = vl::reduce(views::iota(0, 4), q);
  expr<std::array<int, 8>> squares;
  for_(0, n, [&](auto i) { squares[i] = i * i; });
  squares[1] = 100;
  EXPECT_EQ(value_of(vl::eval(squares[1] + squares[n - 1] + squares[7])), 125);
  EXPECT_EQ(value_of(vl::eval(n * 0.5F, q)), 3.0F);
}

TEST(Mistakes, InLoopsAndBranchesAreNamed) {
  const auto escaping = [](auto x) {
    std::optional<expr<int>> last;
    for_(0, x, [&](auto i) { last.emplace(i); });
    return last.value();
  };
  EXPECT_ERROR(outcome_of(escaping), errc::invalid_argument, "outside the loop or branch");
  EXPECT_ERROR(outcome_of([](auto x) { return if_(x > 0, break_), x; }), errc::invalid_argument,
               "break_ is not inside");
  EXPECT_ERROR(outcome_of([](auto x) { return (x + 1) = 2; }), errc::invalid_argument, "a temporary");

  expr<int> sum = 0;
  vl::for_each(views::iota(0, 4), [&](auto x) { sum += x; });
  EXPECT_ERROR(vl::eval(sum), errc::invalid_argument, "outside the function");
  std::optional<expr<int>> kept;
  EXPECT_OK(outcome_of([&](auto x) { return kept.emplace(x); }));
  EXPECT_ERROR(outcome_of([&](auto) { return kept.value(); }), errc::invalid_argument, "outside the function");
  default_queue().finish();
}

TEST(Limits, OfNestingAndOfPrivateArraysAreStated) {
  const auto nested = [](int depth) {
    return [depth](auto x) {
      const std::function<void(int)> descend = [&](int left) {
        left == 0 ? void(++x) : if_(x < 2, [&] { descend(left - 1); });
      };
      return descend(depth), x;
    };
  };
  EXPECT_SAME(value_of(outcome_of(nested(64))), {1, 2, 2, 3});
  EXPECT_ERROR(outcome_of(nested(65)), errc::invalid_argument, "more than 64 deep");

  const auto using_array = []<std::size_t N>(std::integral_constant<std::size_t, N>) {
    return outcome_of([](auto x) {
      expr<std::array<int, N>> cells;
      cells[x * 1000] = 5;
      return cells[1000];
    });
  };
  EXPECT_SAME(value_of(using_array(std::integral_constant<std::size_t, 4096>{})), {0, 5, 0, 0});
  EXPECT_ERROR(using_array(std::integral_constant<std::size_t, 4097>{}), errc::invalid_argument, "16 KiB");
}

TEST(Mathematics, IsFoundByArgumentDependentLookup) {
  const auto generic = [](auto x) {
    using std::abs, std::clamp, std::max, std::min, std::pow, std::sqrt;
    const auto half = x / 2;
    return sqrt(abs(x)) + min(x, half) + max(half, 1.0F) + clamp(x, half - 9, half + 1) + pow(half, 2.0F);
  };
  const std::vector<float> host{-4, 0, 16};
  const std::vector<float> actual = download(views::transform(host, generic));
  for (std::size_t i = 0; i < host.size(); ++i) EXPECT_FLOAT_EQ(actual.at(i), generic(host[i]));
}

TEST(OpenclC, AnErrorQuotesItsLine) {
  VOLLEY_FUNCTION(int, broken_twice, (int x), {
    int y = x;
    y += missing;
    return y;
  });
  EXPECT_ERROR(outcome_of(broken_twice), errc::build_failure, "of broken_twice, `y += missing;`");
  const auto from_text = make_function<int(int)>("broken_text", "int broken_text(int x) {\n\n  return z;\n}");
  EXPECT_ERROR(outcome_of(from_text), errc::build_failure, "line 3 of broken_text, `return z;`");
}

}  // namespace
}  // namespace volley::test
