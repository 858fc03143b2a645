// Continuations enqueue, wait and throw, with no deadlock and no loss.
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <thread>
#include <vector>

#include "runtime/latch.hpp"
#include "support/process.hpp"
#include "support/support.hpp"
#include "threads/crowd.hpp"

namespace volley::test {
namespace {

/// More continuations than the library runs at once while none of them waits.
int more_than_workers() { return static_cast<int>(std::thread::hardware_concurrency()) + 12; }

TEST(Continuations, EachRunsOnceWhetherItEnqueuesWaitsOrThrows) {
  const command_queue q(default_queue().context());
  const vector<int> ones(1000, 1, q);
  const auto shared = vl::reduce(ones);
  std::atomic<int> runs = 0;
  constexpr int rounds = 60;
  in_a_crowd([&](int /*thread*/) {
    std::vector<task<int>> kept;
    for (int round = 0; round < rounds; ++round) {
      shared.then([&](const result<int>&) { ++runs; });
      kept.push_back((round % 2 == 0 ? shared : vl::reduce(ones)).then([&, round](const result<int>& sum) {
        if (round % 3 == 0) throw std::runtime_error("no luck");
        const vector<int> own(*sum, round, q);
        EXPECT_OK(q.finish());
        return value_of(vl::reduce(own).then([](const result<int>& inner) { return *inner; }));
      }));
    }
    for (int round = 0; round < rounds; ++round) {
      const auto told = [](const result<int>& r) { return r.error() == errc::continuation_failed ? -1 : *r; };
      EXPECT_EQ(value_of(kept[round].then(told)), round % 3 == 0 ? -1 : 1000 * round);
    }
  });
  EXPECT_TRUE(eventually([&] { return runs == crowd_size * rounds; }));
}

int nested_depth(const future<int>& start, int levels) {
  if (levels == 0) return 0;
  return value_of(start.then([&](const result<int>&) { return 1 + nested_depth(start, levels - 1); }));
}

TEST(Continuations, WaitForOneAnotherToAnyDepthAndTheirThreadsThenEnd) {
  const auto start = vl::reduce(vector<int>(10, 1));
  ASSERT_EQ(nested_depth(start, 1), 1);
  const std::ptrdiff_t before = live_threads();
  const int levels = 3 * more_than_workers() + static_cast<int>(before);
  EXPECT_EQ(nested_depth(start, levels), levels);
  EXPECT_TRUE(eventually([&] { return live_threads() < before + more_than_workers(); })) << live_threads();
}

TEST(Continuations, MayWaitInWaysThatTheLibraryCannotSee) {
  const auto start = vl::reduce(vector<int>(10, 1));
  detail::latch all_here(more_than_workers());
  std::vector<task<void>> tasks;
  tasks.reserve(more_than_workers());
  for (int i = 0; i < more_than_workers(); ++i)
    tasks.push_back(start.then([&](const result<int>&) { all_here.arrive_and_wait(); }));
  for (const task<void>& each : tasks) EXPECT_OK(each);
}

TEST(Continuations, OneReleasesTheQueueThatAnotherWaitsFor) {
  const command_queue q(default_queue().context());
  const vector<int> v(10, 7, q);
  const auto start = vl::reduce(v);
  ASSERT_OK(start);
  hold held(q);
  const auto waiter = start.then([&](const result<int>&) {
    std::vector<int> host(10);
    EXPECT_OK(vl::copy(v, host));
    return host.back();
  });
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  EXPECT_OK(start.then([&](const result<int>&) { held.release(); }));
  EXPECT_EQ(value_of(waiter), 7);
}

TEST(Continuations, ALongChainNeedsNoDeepStack) {
  const command_queue q(default_queue().context());
  const vector<int> none(1, 0, q);
  hold held(q);
  auto chain = vl::reduce(none).then([](const result<int>& r) { return *r; });
  for (int i = 0; i < 50'000; ++i) chain = chain.then([](const result<int>& r) { return *r + 1; });
  held.release();
  EXPECT_EQ(value_of(chain), 50'000);
}

TEST(Continuations, OneMayEndTheProgram) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto run = [] {
    // No other thread may be inside the library when the exit begins.
    detail::latch left_the_library(1);
    vl::reduce(vector<int>(10, 4)).then([&](const result<int>& sum) {
      left_the_library.wait();
      std::exit(*sum);
    });
    left_the_library.count_down();
    std::this_thread::sleep_for(std::chrono::minutes(5));
  };
  EXPECT_EXIT(run(), testing::ExitedWithCode(40), "");
}

TEST(Continuations, AStaticObjectThatWaitsForOneAtExitDoesNotHang) {
  struct waits_when_destroyed {
    ~waits_when_destroyed() {
      if (!failed_with(*late, errc::continuation_failed, "exit")) std::_Exit(EXIT_FAILURE);
    }

    std::optional<task<void>> late;
  };
  in_fresh_process([] {
    static waits_when_destroyed older_than_the_runtime;
    const command_queue q = default_queue();
    const vector<int> v(10, 4, q);
    ASSERT_OK(vl::reduce(v));
    q.enqueue_wait(clCreateUserEvent(q.context().native(), nullptr));
    older_than_the_runtime.late = vl::reduce(v).then([](const result<int>&) {});
  });
}

}  // namespace
}  // namespace volley::test
