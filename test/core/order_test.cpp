// Calls behave as if they ran in program order, whatever their queues and threads.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <random>
#include <thread>
#include <vector>

#include "support/support.hpp"

namespace volley::test {
namespace {

class Order : public testing::Test {
 protected:
  /// Gives work that wrongly ignores its predecessor the time to run.
  static void expect_blocked(const auto& call) { EXPECT_FALSE(call.wait_for(std::chrono::milliseconds(50))); }

  void SetUp() override { ASSERT_EQ(value_of(vl::reduce(v)), 1000); }

  const command_queue first{default_queue().context()};
  const command_queue second{default_queue().context()};
  vector<int> v = vector<int>(1000, 1, first);
};

TEST_F(Order, AReadWaitsForAWriteOnAnotherQueue) {
  hold held(first);
  vl::fill(v, 2, first);
  const auto sum = vl::reduce(v, second);
  expect_blocked(sum);
  held.release();
  EXPECT_EQ(value_of(sum), 2000);
}

TEST_F(Order, AWriteWaitsForAReadOnAnotherQueue) {
  hold held(first);
  const auto sum = vl::reduce(v, first);
  expect_blocked(vl::fill(v, 2, second));
  held.release();
  EXPECT_EQ(value_of(sum), 1000);
}

TEST_F(Order, AWriteWaitsForAWriteOnAnotherQueue) {
  hold held(first);
  vl::fill(v, 2, first);
  expect_blocked(vl::fill(v, 3, second));
  held.release();
  EXPECT_SAME(download(v), std::vector<int>(1000, 3));
}

TEST_F(Order, ReadsDoNotWaitForEachOther) {
  hold held(first);
  vl::reduce(v, first);
  EXPECT_EQ(value_of(vl::reduce(v, second)), 1000);
}

TEST_F(Order, ACapturedViewCountsAsARead) {
  vector<int> out(1000, 0, first);
  hold held(first);
  vl::transform(v, out, [table = v.view()](auto i) { return table[i - 1]; }, first);
  expect_blocked(vl::fill(v, 2, second));
  held.release();
  EXPECT_SAME(download(out), std::vector<int>(1000, 1));
}

TEST_F(Order, APendingValueWaitsForItsQueue) {
  vector<int> other(10, 5, second);
  hold held(first);
  expect_blocked(vl::transform(other, other, _1 + vl::reduce(v, first), second));
  held.release();
  EXPECT_SAME(download(other), std::vector<int>(10, 1005));
}

TEST_F(Order, RandomCallsOnMixedQueuesMatchTheHost) {
  const command_queue queues[] = {first, second, command_queue(first.context(), {.out_of_order = true})};
  constexpr std::size_t n = 20'000;
  std::vector<std::vector<std::uint32_t>> host;
  std::vector<vector<std::uint32_t>> on_device;
  for (int i = 0; i < 4; ++i) on_device.emplace_back(host.emplace_back(random_values<std::uint32_t>(n, i)), first);

  std::mt19937 random(7);
  for (int step = 0; step < 200; ++step) {
    const auto a = random() % 4;
    const auto b = random() % 4;
    const auto to = random() % 4;
    const command_queue& q = queues[random() % 3];
    if (random() % 2) {
      const auto mix = [](auto x, auto y) { return x * 3U + (y >> 1U); };
      vl::transform(on_device[a], on_device[b], on_device[to], mix, q);
      std::ranges::transform(host[a], host[b], host[to].begin(), mix);
    } else {
      vl::inclusive_scan(on_device[a], on_device[to], q);
      std::inclusive_scan(host[a].begin(), host[a].end(), host[to].begin());
    }
  }
  for (int i = 0; i < 4; ++i) EXPECT_SAME(download(on_device[i]), host[i]);
}

TEST_F(Order, ThreadsShareAQueueAnInputAndAFuture) {
  const auto sum = vl::reduce(v, first);
  std::vector<std::jthread> threads;
  threads.reserve(4);
  for (int t = 0; t < 4; ++t) {
    threads.emplace_back([&, t] {
      for (int round = 0; round < 50; ++round) {
        vector<int> own(1000, uninitialized, first);
        vl::transform(v, own, _1 + sum, first);
        ASSERT_EQ(value_of(vl::reduce(own, t, second)), 1000 * 1001 + t);
        ASSERT_EQ(value_of(sum), 1000);
      }
    });
  }
}

}  // namespace
}  // namespace volley::test
