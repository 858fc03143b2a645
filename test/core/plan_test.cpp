// A warm call traces its function once, to find its plan. One that has to plan traces it again.
#include <algorithm>
#include <numeric>
#include <vector>

#include "support/memory.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

using numbers = std::vector<int>;

class Plans : public testing::Test {
 protected:
  /// Checks `out[to + i] = in[from + i] * factor + term`, and gives whether that had to be planned.
  bool plans(vector<int>& in, std::size_t from, std::size_t size, vector<int>& out, std::size_t to, int factor = 3,
             int term = 1) const {
    const numbers given =
        download(in.begin() + static_cast<std::ptrdiff_t>(from), in.begin() + static_cast<std::ptrdiff_t>(from + size));
    numbers expected = download(out);
    std::ranges::transform(given, expected.begin() + static_cast<std::ptrdiff_t>(to),
                           [=](int x) { return x * factor + term; });
    int traces = 0;
    const auto function = [&traces, factor, term](auto x) {
      ++traces;
      return x * factor + term;
    };
    EXPECT_OK(vl::transform(in.begin() + from, in.begin() + from + size, out.begin() + to, function, queue));
    EXPECT_SAME(download(out), expected);
    return traces > 1;
  }

  [[nodiscard]] vector<int> fresh(std::uint64_t seed) const {
    return vector<int>(random_between<int>(9000, -99, 99, seed), queue);
  }

  const command_queue queue{context(default_queue().device())};
  vector<int> a = fresh(1);
  vector<int> b = fresh(2);
};

TEST_F(Plans, ServeOtherBuffersOffsetsAndConstants) {
  EXPECT_TRUE(plans(a, 0, 4000, b, 0));
  EXPECT_FALSE(plans(a, 0, 4000, b, 0));
  vector<int> c = fresh(3);
  EXPECT_FALSE(plans(c, 0, 4000, a, 0));
  EXPECT_FALSE(plans(b, 32, 4000, c, 4800));
  EXPECT_FALSE(plans(a, 0, 4000, b, 0, -7, 12));
}

TEST_F(Plans, ServeAllSizesOfAClass) {
  EXPECT_TRUE(plans(a, 0, 3969, b, 0));
  for (const std::size_t size : {3970U, 4095U, 4096U}) EXPECT_FALSE(plans(a, 0, size, b, 0)) << size;
  EXPECT_TRUE(plans(a, 0, 4097, b, 0));
}

TEST_F(Plans, DifferByAlignmentAndAliasing) {
  EXPECT_TRUE(plans(a, 0, 4000, b, 0));
  EXPECT_TRUE(plans(a, 1, 4000, b, 0));
  EXPECT_TRUE(plans(a, 0, 4000, a, 0));
  EXPECT_FALSE(plans(b, 16, 4000, b, 16));
  // The same offsets and the same class, but only the first pair lies apart.
  EXPECT_TRUE(plans(a, 0, 4000, a, 4000));
  EXPECT_TRUE(plans(a, 0, 4096, a, 4000));
  // Its scratch is too small for any other size.
  EXPECT_TRUE(plans(a, 0, 4001, a, 4000));
  EXPECT_FALSE(plans(b, 0, 4096, b, 4000));
}

TEST_F(Plans, TellConstantsApartThatWereEqual) {
  EXPECT_TRUE(plans(a, 0, 100, b, 0, 5, 5));
  EXPECT_FALSE(plans(a, 0, 100, b, 0, 6, 6));
  EXPECT_TRUE(plans(a, 0, 100, b, 0, 6, 7));
  EXPECT_FALSE(plans(a, 0, 100, b, 0, 8, 8));
}

TEST_F(Plans, ThatAShortageMadeAreNotKept) {
  const auto shift = [&] { return vl::copy(a.begin() + 1, a.end(), a.begin()); };
  for (int round = 0; round < 2; ++round) {
    {
      const spare_memory limit(20'000, queue);
      EXPECT_TRUE(shift().report().fell_back);
    }
    EXPECT_FIRST_CHOICE(shift());
  }
  const numbers before = download(fresh(1));
  EXPECT_SAME(download(a.begin(), a.end() - 4), numbers(before.begin() + 4, before.end()));
}

TEST_F(Plans, FollowAFunctionThatBranchesOnItsCaptures) {
  const numbers given = download(a);
  for (const bool negates : {false, true, false}) {
    vl::transform(a, b, [negates](auto x) { return negates ? -x : x * x; });
    EXPECT_EQ(value_of(vl::read(b.begin())), negates ? -given[0] : given[0] * given[0]);
  }
}

TEST_F(Plans, ServeAFunctionThatMakesACallAtEachTrace) {
  for (const int filler : {1, 2}) {
    vl::fill(a, filler);
    vl::transform(a, b, [&](auto x) { return x + vl::reduce(a); });
    EXPECT_SAME(download(b), numbers(9000, 9001 * filler));
  }
}

TEST_F(Plans, OfAHistogramFollowItsBounds) {
  const vector<std::uint32_t> samples({0, 3'000'000'000U, 4'000'000'000U}, queue);
  vector<int> counts(2, queue);
  for (const auto& [upper, expected] :
       {std::pair{std::int64_t{4'000'000'001}, numbers{1, 2}}, {7'000'000'000, {2, 1}}}) {
    vl::histogram(samples, counts, std::int64_t{0}, upper);
    EXPECT_SAME(download(counts), expected);
  }
}

}  // namespace
}  // namespace volley::test
