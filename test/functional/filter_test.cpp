// Pipes, and the filter that fuses into its reader.
#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <numeric>
#include <vector>

#include "support/interposer.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

class Filtered : public testing::Test {
 protected:
  Filtered() {
    std::ranges::copy_if(host_, std::back_inserter(kept_), [](int x) { return x > 0; });
  }

  std::vector<int> host_ = random_between<int>(10'001, -50, 50);
  std::vector<int> kept_;
  vector<int> v_{host_};
  filtered<int> positive_ = v_ | views::filter(_1 > 0);
};

TEST(Pipes, AreTheSameAsCalls) {
  const vector<int> v{1, 2, 3, 4, 5};
  EXPECT_SAME(download(v | views::reverse | views::stride(2) | views::transform(_1 * 10)), {50, 30, 10});
  const auto odd_squares = views::filter(_1 % 2 == 1) | views::transform(_1 * _1) | views::filter(_1 > 1);
  EXPECT_SAME(download(v | odd_squares | views::reverse), {25, 9});
}

TEST_F(Filtered, IsReducedInThePassAndTheScratchOfAPlainRange) {
  const auto plain = vl::reduce(v_);
  const auto launches_of = [](const auto& call) {
    const call_counter<clEnqueueNDRangeKernel> launches;
    return call(), launches.count();
  };
  const auto sum = vl::reduce(positive_);
  EXPECT_EQ(value_of(sum), std::reduce(kept_.begin(), kept_.end()));
  EXPECT_EQ(sum.report().scratch_bytes, plain.report().scratch_bytes);
  EXPECT_EQ(launches_of([&] { vl::reduce(positive_); }), launches_of([&] { vl::reduce(v_); }));
}

TEST_F(Filtered, TakesEveryOperator) {
  EXPECT_EQ(value_of(vl::reduce(positive_, 99, vl::min)), std::ranges::min(kept_));
  EXPECT_EQ(value_of(vl::reduce(positive_, -1, [](auto, auto last) { return last; })), kept_.back());
  const auto hash = [](auto sum, auto x) { return sum * 31U + x; };
  EXPECT_EQ(value_of(vl::accumulate(positive_, 1U, hash)), std::accumulate(kept_.begin(), kept_.end(), 1U, hash));
  // The function only meets what is kept, or it would divide by zero.
  EXPECT_EQ(value_of(vl::transform_reduce(positive_, 0, std::plus<>{}, 100 / _1)),
            std::transform_reduce(kept_.begin(), kept_.end(), 0, std::plus<>{}, [](int x) { return 100 / x; }));
  EXPECT_TRUE(std::signbit(value_of(vl::reduce(v_ | views::filter(_1 > 99), -0.0F))));
}

TEST_F(Filtered, IsCounted) {
  EXPECT_EQ(value_of(vl::count(positive_, 0)), 0U);
  EXPECT_EQ(value_of(vl::count_if(positive_, _1 < 9)), std::ranges::count_if(kept_, [](int x) { return x < 9; }));
  EXPECT_TRUE(value_of(vl::all_of(positive_, _1 > 0)));
  std::vector<int> counts(2);
  EXPECT_OK(vl::histogram(positive_, counts, -100, 100));
  EXPECT_SAME(counts, {0, static_cast<int>(kept_.size())});
}

TEST_F(Filtered, IsCopiedAndChanged) {
  EXPECT_SAME(download(positive_), kept_);
  vector<int> out(v_.size());
  EXPECT_SAME(download(out.begin(), vl::copy(positive_, out)), kept_);
  for (int& x : kept_) x = -x;
  EXPECT_SAME(download(out.begin(), vl::transform(positive_, out, -_1)), kept_);
  EXPECT_OK(vl::for_each(positive_, [](auto& x) { x += 100; }));
  for (int& x : host_) x += x > 0 ? 100 : 0;
  EXPECT_SAME(download(v_), host_);
}

}  // namespace
}  // namespace volley::test
