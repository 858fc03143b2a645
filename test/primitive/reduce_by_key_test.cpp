#include <cstdint>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <utility>
#include <vector>

#include "support/elements.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

/// Keys in runs of random length around `mean_run`. A key comes back after other runs, which must not join them.
std::vector<int> keys_in_runs(std::size_t n, int mean_run) {
  std::vector<int> keys = random_between<int>(n, 1, mean_run, 3);
  int key = 0;
  for (int& each : keys) {
    if (each == 1) key = (key + 1) % 3;
    each = key;
  }
  return keys;
}

template <class Value>
std::pair<std::vector<int>, std::vector<Value>> reduce_runs(const std::vector<int>& keys,
                                                            const std::vector<Value>& values, const auto& op) {
  std::pair<std::vector<int>, std::vector<Value>> runs;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (i > 0 && keys[i] == keys[i - 1]) {
      runs.second.back() = op(runs.second.back(), values[i]);
    } else {
      runs.first.push_back(keys[i]);
      runs.second.push_back(values[i]);
    }
  }
  return runs;
}

TEST(ReduceByKey, SumsRunsOfEveryLength) {
  for (const std::size_t n : edge_sizes) {
    for (const int mean_run : {1, 16, 20'000}) {
      SCOPED_TRACE(testing::Message() << n << " elements in runs of about " << mean_run);
      const auto keys = keys_in_runs(n, mean_run);
      const auto values = random_values<std::uint32_t>(n);
      const auto [run_keys, sums] = reduce_runs(keys, values, std::plus<>{});
      vector<int> keys_out(run_keys.size(), uninitialized);
      vector<std::uint32_t> values_out(sums.size(), uninitialized);
      const auto ends = vl::reduce_by_key(vector<int>(keys), vector<std::uint32_t>(values), keys_out, values_out);
      EXPECT_FIRST_CHOICE(ends);
      EXPECT_TRUE(value_of(ends) == std::pair(keys_out.end(), values_out.end()));
      EXPECT_SAME(download(keys_out), run_keys);
      EXPECT_SAME(download(values_out), sums);
    }
  }
}

TEST(ReduceByKey, KeepsTheOrderOfOperands) {
  for (const int mean_run : {5, 20'000}) {
    const auto keys = keys_in_runs(70'001, mean_run);
    const auto maps = random_maps(keys.size());
    vector<int> keys_out(keys.size());
    vector<affine> values_out(keys.size(), uninitialized);
    const auto ends = vl::reduce_by_key(vector<int>(keys), vector<affine>(maps), keys_out, values_out, compose);
    EXPECT_FIRST_CHOICE(ends);
    EXPECT_SAME(download(values_out.begin(), vl::get<1>(ends)), reduce_runs(keys, maps, compose_on_host).second);
  }
}

TEST(ReduceByKey, APredicateJoinsKeysAndTheFirstOfARunIsKept) {
  constexpr int n = 70'001;
  constexpr int run = 9'000;
  vector<int> keys_out(12, -1);
  vector<int> counts(12, -1);
  const auto keys = views::iota(0, n);
  EXPECT_FIRST_CHOICE(vl::reduce_by_key(keys.begin() + 5, keys.end(), views::constant(1, n).begin(),
                                        keys_out.begin() + 1, counts.begin() + 2, std::plus<>{}, _1 / run == _2 / run));
  EXPECT_SAME(download(keys_out), {-1, 5, 9000, 18000, 27000, 36000, 45000, 54000, 63000, -1, -1, -1});
  EXPECT_SAME(download(counts), {-1, -1, 8995, 9000, 9000, 9000, 9000, 9000, 9000, 7001, -1, -1});
}

TEST(ReduceByKey, FloatSumsDoNotStall) {
  if (std::getenv("VOLLEY_KERNELS")) GTEST_SKIP() << "too slow where the portable kernels are not optimised";
  constexpr int run = 40'000'000;
  vector<int> keys_out(2);
  vector<float> sums(2);
  EXPECT_FIRST_CHOICE(vl::reduce_by_key(views::iota(0, 2 * run), views::constant(1.0F, 2 * run).begin(), keys_out, sums,
                                        std::plus<>{}, (_1 < run) == (_2 < run)));
  for (const float sum : download(sums)) EXPECT_NEAR(sum, run, 1e-6 * run);
}

TEST(ReduceByKey, StopsAtAPendingSize) {
  constexpr std::size_t bound = 70'001;
  const auto host_keys = keys_in_runs(bound, 16);
  const auto host_values = random_values<std::uint32_t>(bound);
  vector<int> keys(host_keys);
  const vector<std::uint32_t> values(host_values);
  vector<int> keys_out(bound);
  vector<std::uint32_t> values_out(bound);
  for (const std::size_t n : {0, 1, 4097, 70'001}) {
    const auto ends = vl::reduce_by_key(keys.begin(), pending_position(keys.begin(), n, bound), values.begin(),
                                        keys_out.begin(), values_out.begin());
    const auto [run_keys, sums] = reduce_runs({host_keys.data(), host_keys.data() + n}, host_values, std::plus<>{});
    EXPECT_FIRST_CHOICE(ends);
    EXPECT_SAME(download(keys_out.begin(), vl::get<0>(ends)), run_keys);
    EXPECT_SAME(download(values_out.begin(), vl::get<1>(ends)), sums);
  }
}

TEST(ReduceByKey, EitherOutputMayTurnOutTooShort) {
  const command_queue q(default_queue().context());
  const vector<int> keys(keys_in_runs(10'000, 1), q);
  const vector<std::uint32_t> values(10'000, 1, q);
  for (const bool short_keys : {true, false}) {
    vector<int> keys_out(10'000, -1, q);
    vector<std::uint32_t> values_out(10'000, 42, q);
    EXPECT_ERROR(vl::reduce_by_key(keys, values, subrange(keys_out.begin(), keys_out.end() - short_keys),
                                   subrange(values_out.begin(), values_out.end() - !short_keys)),
                 errc::out_of_range, "reduce_by_key");
    if (short_keys) {
      EXPECT_EQ(value_of(vl::read(keys_out.end() - 1)), -1);
    } else {
      EXPECT_EQ(value_of(vl::read(values_out.end() - 1)), 42U);
    }
  }
}

}  // namespace
}  // namespace volley::test
