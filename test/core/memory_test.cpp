// The pool, and how long storage lives.
#include <cstddef>
#include <vector>

#include "support/interposer.hpp"
#include "support/memory.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

TEST(Pool, StatisticsFollowAVector) {
  const command_queue q{context(default_queue().device())};
  constexpr std::size_t bytes = 1 << 20;
  {
    const vector<char> v(bytes, uninitialized, q);
    EXPECT_GE(q.context().memory_stats().in_use, bytes);
    EXPECT_LT(q.context().memory_stats().in_use, 2 * bytes);
  }
  const auto stats = q.context().memory_stats();
  EXPECT_LT(stats.in_use, bytes);
  EXPECT_GE(stats.pooled, bytes);
  EXPECT_GE(stats.peak, bytes);
}

TEST(Pool, AWarmChainAllocatesNothingFromTheDriver) {
  const auto run = [] {
    vector<int> v(100'000, 1);
    vl::inclusive_scan(v, v);
    EXPECT_EQ(value_of(vl::count_if(v, _1 > 10)), 99'990U);
  };
  for (int i = 0; i < 3; ++i) run();
  const call_counter<clCreateBuffer> allocations;
  for (int i = 0; i < 20; ++i) run();
  EXPECT_EQ(allocations.count(), 0);
}

TEST(Pool, ABlockFreedOnABusyQueueIsSafeOnAnother) {
  const command_queue busy(default_queue().context());
  const command_queue other(default_queue().context());
  constexpr int n = 54'321;
  hold held(busy);
  const auto old_sum = vl::reduce(vector<int>(n, 1, busy));
  const vector<int> next(n, 2, other);
  held.release();
  EXPECT_EQ(value_of(old_sum), n);
  EXPECT_EQ(value_of(vl::reduce(next)), 2 * n);
}

TEST(Pool, AReusedBlockCarriesNoOldFailure) {
  const command_queue q(default_queue().context());
  const vector<int> in(4000, 1, q);
  {
    vector<int> too_short(3000, 0, q);
    EXPECT_ERROR(vl::copy(in, too_short), errc::out_of_range);
  }
  EXPECT_OK(to_host(vector<int>(3000, uninitialized, q)));
}

TEST(Lifetime, IteratorsAndViewsKeepTheStorage) {
  auto [first, last, table] = [] {
    vector<int> v(std::vector{7, 8, 9});
    return std::tuple(v.begin(), v.end(), v.view());
  }();
  vector<int> indices(std::vector{3, 2, 1});
  EXPECT_SAME(download(first, last), {7, 8, 9});
  vl::transform(indices, indices, [table = table](auto i) { return table[i - 1]; });
  EXPECT_SAME(download(indices), {9, 8, 7});
}

TEST(Lifetime, AFutureOutlivesItsVectorQueueAndContext) {
  const auto sum = [] {
    const command_queue q{context(default_queue().device())};
    return vl::reduce(vector<int>(100'000, 2, q));
  }();
  EXPECT_EQ(value_of(sum), 200'000);
}

TEST(Lifetime, DroppedFuturesLeaveMemoryFlat) {
  const command_queue q(default_queue().context());
  vector<int> v(16, 0, q);
  const auto run = [&](int calls) {
    for (int i = 0; i < calls; i += 2) {
      vl::transform(v, v, _1 + 1);
      vl::reduce(v);
      // A driver holds on to every command that has not run yet.
      if (i % 500 == 0) (void)vl::read(v.begin()).wait();
    }
    EXPECT_OK(vl::read(v.begin()));
    const auto stats = q.context().memory_stats();
    return std::pair(host_bytes(), stats.in_use + stats.pooled);
  };
  const auto [host_before, device_before] = run(10'000);
  const auto [host_after, device_after] = run(100'000);
  constexpr std::size_t slack = 1 << 20;  // about ten bytes a call
  EXPECT_LT(host_after, host_before + slack);
  EXPECT_LT(device_after, device_before + slack);
  EXPECT_EQ(value_of(vl::read(v.begin())), 55'000);
}

TEST(Pool, TheLimitCountsBlocksThatQueuedWorkStillUses) {
  constexpr std::size_t limit = std::size_t{8} << 20;
  const command_queue q{context(default_queue().device())};
  q.context().set_memory_limit(limit);
  const buffer_ledger ledger(no_limit, q.device().is_cpu());
  for (std::size_t round = 0; round < 100; ++round) {
    vector<int> v(views::iota(std::size_t{0}, 100'000 + round * 4001), q);
    vl::inclusive_scan(v, v, std::bit_xor<>{});
    const memory_stats stats = q.context().memory_stats();
    ASSERT_LE(stats.in_use + stats.pooled, limit);
  }
  EXPECT_OK(q.finish());
  EXPECT_LE(ledger.peak_bytes(), limit);
  EXPECT_GT(ledger.peak_bytes(), limit / 4);
}

}  // namespace
}  // namespace volley::test
