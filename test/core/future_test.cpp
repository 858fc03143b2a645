#include <chrono>
#include <future>
#include <stdexcept>
#include <string>
#include <thread>
#include <tuple>
#include <type_traits>
#include <vector>

#include "support/interposer.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

using namespace std::chrono_literals;

static_assert(!std::is_constructible_v<bool, result<bool>>, "`if (r)` would be ambiguous");

TEST(Future, GetMayBeCalledAgain) {
  const vector<int> v(std::vector{1, 2, 3});
  const auto sum = vl::reduce(v);
  const auto elements = to_host(v);
  for (int i = 0; i < 2; ++i) {
    EXPECT_EQ(value_of(sum), 6);
    EXPECT_SAME(value_of(elements), {1, 2, 3});
  }
}

TEST(Future, IsNotReadyUntilItsWorkHasRun) {
  const command_queue q(default_queue().context());
  const vector<int> v(100, 2, q);
  ASSERT_OK(vl::reduce(v));

  hold held(q);
  const auto sum = vl::reduce(v);
  EXPECT_FALSE(sum.ready());
  EXPECT_FALSE(sum.wait_for(20ms));
  held.release();
  EXPECT_TRUE(sum.wait_for(60s));
  EXPECT_TRUE(sum.ready());
  EXPECT_EQ(value_of(sum), 200);
}

TEST(Future, ItsEventIsAnOpenclEvent) {
  vector<int> v(100, 2);
  const auto filled = vl::fill(v, 3);
  cl_event event = filled.event();
  EXPECT_EQ(clWaitForEvents(1, &event), CL_SUCCESS);
  EXPECT_TRUE(filled.ready());
}

TEST(Future, ReportsItsStrategyAndScratch) {
  vector<unsigned> v(random_values<unsigned>(100'000));
  const auto report = vl::sort(v).report();
  EXPECT_NE(report.strategy, "");
  EXPECT_FALSE(report.fell_back);
  EXPECT_GE(report.scratch_bytes, v.size() * sizeof(unsigned));
}

TEST(Future, ThenRunsOnALibraryThreadAndMayEnqueueMore) {
  vector<int> v(10, 4);
  const auto caller = std::this_thread::get_id();
  const auto text = vl::reduce(v)
                        .then([&](const result<int>& sum) {
                          EXPECT_NE(std::this_thread::get_id(), caller);
                          vl::fill(v, *sum);
                          return *sum + 2;
                        })
                        .then([](const result<int>& n) { return std::to_string(*n); });
  EXPECT_EQ(value_of(text), "42");
  EXPECT_SAME(download(v), std::vector<int>(10, 40));
}

TEST(Future, AContinuationMayWait) {
  const vector<int> v(10, 4);
  EXPECT_EQ(value_of(vl::reduce(v).then([&](const result<int>& sum) { return value_of(vl::reduce(v, *sum)); })), 80);
}

TEST(Future, AContinuationRunsThoughItsTaskIsDropped) {
  std::promise<int> seen;
  auto sum = seen.get_future();
  vl::reduce(vector<int>(10, 4)).then([&](const result<int>& r) { seen.set_value(*r); });
  EXPECT_EQ(sum.get(), 40);
}

TEST(Future, AHeldContinuationDoesNotDelayOthers) {
  const command_queue q(default_queue().context());
  const vector<int> blocked(10, 1, q);
  const vector<int> free(10, 2);
  const auto identity = [](const result<int>& r) { return *r; };
  hold held(q);
  const auto late = vl::reduce(blocked).then(identity);
  EXPECT_EQ(value_of(vl::reduce(free).then(identity)), 20);
  held.release();
  EXPECT_EQ(value_of(late), 10);
}

TEST(Future, AContinuationThatThrowsFailsItsTask) {
  const auto thrown =
      vl::reduce(vector<int>(10, 4)).then([](const result<int>&) -> int { throw std::runtime_error("no luck"); });
  EXPECT_ERROR(thrown, errc::continuation_failed, "no luck");
}

TEST(Future, AContinuationSeesAFailure) {
  const command_queue q(default_queue().context());
  vector<int> in(10, 1, q);
  vector<int> out(5, 0, q);
  const auto seen = vl::copy(in, out).then([](const auto& r) { return r.error() == errc::out_of_range ? 1 : 0; });
  EXPECT_EQ(value_of(seen), 1);
}

TEST(Future, WhenAllGivesATupleOrTheFailure) {
  const command_queue q(default_queue().context());
  const vector<int> v(std::vector{1, 2, 3}, q);
  EXPECT_EQ(value_of(when_all(vl::reduce(v), vl::count_if(v, _1 > 1), to_host(v))),
            std::tuple(6, std::size_t{2}, std::vector{1, 2, 3}));

  vector<int> too_short(1, 0, q);
  EXPECT_ERROR(when_all(vl::reduce(v), vl::copy_if(v, too_short, _1 > 1)), errc::out_of_range);
}

TEST(Future, OrElseTakesOverARefusedCall) {
  const command_queue q(default_queue().context());
  const vector<int> in(std::vector{1, 2, 3}, q);
  vector<int> out(2, 9, q);
  const auto end = vl::copy(in, out).or_else([&](const error& why) {
    EXPECT_TRUE(why == errc::out_of_range);
    return vl::copy(in.begin(), in.begin() + 1, out.begin());
  });
  EXPECT_EQ(value_of(end) - out.begin(), 1);
  EXPECT_SAME(download(out), {1, 9});
  EXPECT_OK(q.finish());
}

TEST(Future, OrElseLeavesAnAcceptedCallAlone) {
  const vector<int> v(3, 2);
  const auto sum = vl::reduce(v).or_else([&](const error& why) {
    ADD_FAILURE() << why.message();
    return vl::reduce(v, 100);
  });
  EXPECT_EQ(value_of(sum), 6);
}

TEST(PendingValue, ServesAsTermInitialValueAndCount) {
  const command_queue q(default_queue().context());
  const vector<int> in(std::vector{1, 2, 3, 4}, q);
  vector<int> out(4, 0, q);

  hold held(q);
  const auto sum = vl::reduce(in);
  vl::transform(in, out, _1 + sum);
  const auto total = vl::reduce(out, sum);
  const auto end = vl::copy_n(in.begin(), vl::min(vl::count_if(in, _1 > 1), 2), out.begin());
  const auto elements = to_host(out);
  held.release();

  EXPECT_EQ(value_of(total), 60);
  EXPECT_EQ(value_of(end) - out.begin(), 2);
  EXPECT_SAME(value_of(elements), {1, 2, 13, 14});
}

TEST(PendingValue, ServesAsFirstLastAndOutputPosition) {
  const command_queue q(default_queue().context());
  const vector<int> in(std::vector{5, 1, 7, 2, 9}, q);
  vector<int> out(7, -1, q);

  hold held(q);
  const auto middle = vl::copy_if(in, out, _1 > 4);
  const auto end = vl::copy_if(in.begin(), in.end(), middle, _1 < 4);
  const auto small_sum = vl::reduce(subrange(middle, end));
  const auto large_count = vl::distance(out.begin(), middle);
  const auto first_small = vl::read(middle);
  held.release();

  EXPECT_EQ(value_of(small_sum), 3);
  EXPECT_EQ(value_of(large_count), 3U);
  EXPECT_EQ(value_of(first_small), 1);
  EXPECT_SAME(download(middle, out.end()), {1, 2, -1, -1});
  EXPECT_SAME(download(out), {5, 7, 9, 1, 2, -1, -1});
}

TEST(PendingValue, BuildsTheSameKernelWhetherOrNotItsCallHasEnded) {
  const vector<int> in{1, 0, 0};
  vector<int> kept(1);
  vector<int> out(3);
  const auto run = [&](bool waits) {
    const auto found = vl::reduce(kept.begin(), vl::copy_if(in, kept, _1 > 0));  // Only the device knows that it fits.
    if (waits) found.wait();
    return vl::transform(in, out, _1 * found + found);
  };
  hold held(default_queue());
  const auto early = run(false);
  held.release();
  ASSERT_OK(early);
  const call_counter<clBuildProgram> builds;
  EXPECT_OK(run(true));
  EXPECT_EQ(builds.count(), 0);
  EXPECT_SAME(download(out), {2, 1, 1});
}

}  // namespace
}  // namespace volley::test
