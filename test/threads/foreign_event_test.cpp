// A foreign event that fails becomes an error in what depends on it. Drivers differ in what else they skip, so a call
// that only stood behind such work may fail or be right, but is never wrong.
#include <atomic>
#include <cstddef>
#include <mutex>
#include <shared_mutex>
#include <thread>
#include <vector>

#include "support/interposer.hpp"
#include "support/support.hpp"
#include "threads/crowd.hpp"

namespace volley::test {
namespace {

class FailedEvent : public testing::Test {
 protected:
  static constexpr int n = 1000;
  static constexpr cl_int status = -5;

  template <class T>
  static void expect_right_or_lost(const future<T>& call, const T& right) {
    const result<T> given = call.get();
    EXPECT_TRUE(given == right || given.error() == errc::device_lost)
        << (given ? testing::PrintToString(*given) : given.error().message());
  }

  void SetUp() override { ASSERT_EQ(value_of(vl::reduce(v)), n); }

  void TearDown() override {
    first.finish();
    second.finish();
    for (const command_queue& q : {first, second}) {
      vl::fill(v, 9, q);
      EXPECT_EQ(value_of(vl::reduce(v, q)), 9 * n) << "the queue no longer works";
      EXPECT_OK(q.finish());
    }
  }

  // OpenCL leaves the state of a context open after such a failure, so the other tests get none of it.
  static inline const context* home = nullptr;
  static void SetUpTestSuite() { home = new context(default_queue().device()); }
  static void TearDownTestSuite() { delete home; }

  const command_queue first{*home};
  const command_queue second{*home};
  vector<int> v = vector<int>(n, 1, first);
};

TEST_F(FailedEvent, ReachesFuturesContinuationsDataAndFinish) {
  std::vector<int> host(n, -1);
  hold held(first);
  const auto filled = vl::fill(v, 2, first);
  const auto elsewhere = vl::reduce(v, second);
  const auto copied = vl::copy(v, borrow(host), second);
  const auto told = filled.then([](const auto& r) { return r.error().cl_status(); });
  held.fail(status);

  EXPECT_ERROR(filled, errc::device_lost, "enqueue_wait");
  EXPECT_ERROR(elsewhere, errc::device_lost, "enqueue_wait");
  EXPECT_ERROR(copied, errc::device_lost, "enqueue_wait");
  EXPECT_SAME(host, std::vector<int>(n, -1));
  EXPECT_EQ(value_of(told), status);
  EXPECT_ERROR(v, errc::device_lost);
  EXPECT_ERROR(vl::reduce(views::iota(0, 5), first), errc::device_lost, "enqueue_wait");
  EXPECT_ERROR(first.finish(), errc::device_lost, "enqueue_wait");
  EXPECT_ERROR(to_host(v), errc::device_lost, "enqueue_wait");
}

// Intel's runtime corrupts its heap if the queue really is out of order.
TEST_F(FailedEvent, ReachesAChainOnAnOutOfOrderQueue) {
  const command_queue loose(*home, {.out_of_order = true});
  hold held(loose);
  vl::fill(v, 2, loose);
  const auto end = vl::remove_if(v, _1 > 0, loose);
  const auto sum = vl::reduce(v.begin(), end, second);
  held.fail(status);
  EXPECT_ERROR(end, errc::device_lost, "enqueue_wait");
  EXPECT_ERROR(sum, errc::device_lost, "enqueue_wait");
  EXPECT_ERROR(loose.finish(), errc::device_lost, "enqueue_wait");
}

TEST_F(FailedEvent, MayHaveFailedBeforeTheWait) {
  cl_event failed = clCreateUserEvent(home->native(), nullptr);
  clSetUserEventStatus(failed, status);
  first.enqueue_wait(failed);
  clReleaseEvent(failed);
  EXPECT_ERROR(vl::fill(v, 2, first), errc::device_lost, "enqueue_wait");
  EXPECT_ERROR(first.finish(), errc::device_lost);
}

// As NVIDIA's driver does.
TEST_F(FailedEvent, IsSeenThoughTheWaitForItSucceeds) {
  cl_event failed = clCreateUserEvent(home->native(), nullptr);
  clSetUserEventStatus(failed, status);
  const hook<clWaitForEvents> unaware([failed](const auto& next, cl_uint number, const cl_event* events) {
    return *events == failed ? CL_SUCCESS : next(number, events);
  });
  first.enqueue_wait(failed);
  EXPECT_ERROR(first.finish(), errc::device_lost, "enqueue_wait");
  clReleaseEvent(failed);
}

TEST_F(FailedEvent, WakesThreadsThatWaitInEveryWay) {
  hold held(first);
  const auto sum = vl::reduce(v, first);
  std::atomic<int> waiting = 0;
  const std::jthread failer([&] {
    EXPECT_TRUE(eventually([&] { return waiting == crowd_size; }));
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    held.fail(status);
  });
  in_a_crowd([&](int thread) {
    const auto passed_on = sum.then([](const result<int>& r) { return r.error().code(); });
    ++waiting;
    if (thread % 4 == 1) {
      EXPECT_TRUE(sum.wait_for(std::chrono::minutes(1)));
    }
    if (thread % 4 == 2) first.finish();
    if (thread % 4 == 3) passed_on.wait();
    EXPECT_ERROR(sum, errc::device_lost);
    EXPECT_EQ(value_of(passed_on), errc::device_lost);
  });
}

TEST_F(FailedEvent, AWriteThatOnlyWaitedForAHeldReaderIsNotLostInSilence) {
  vector<int> other(n, 1, second);
  ASSERT_OK(second.finish());
  hold held(first);
  vl::reduce(v, first);
  const auto filled = vl::fill(v, 2, second);
  vl::fill(other, 3, second);
  held.fail(status);
  const bool was_skipped = !filled.wait();
  EXPECT_EQ(!second.finish(), was_skipped);
  expect_right_or_lost(vl::reduce(v, second), 2 * n);
  expect_right_or_lost(vl::reduce(other, second), 3 * n);
}

TEST_F(FailedEvent, LeavesAQueueThatSharesNothingAlone) {
  vector<int> other(n, 1, second);
  hold held(first);
  vl::fill(v, 2, first);
  EXPECT_EQ(value_of(vl::reduce(other)), n);
  held.fail(status);
  EXPECT_EQ(value_of(vl::reduce(other)), n);
  EXPECT_OK(second.finish());
}

// The event fails when a call of several kernels has enqueued only its first.
TEST_F(FailedEvent, StopsACallWhoseFirstKernelWasSkipped) {
  hold held(first);
  vl::reduce(v, first);
  std::atomic<int> launches = 0;
  bool was_skipped = false;
  const hook<clEnqueueNDRangeKernel> after_the_first(
      [&](const auto& next, cl_command_queue queue, cl_kernel kernel, cl_uint rank, const std::size_t* offset,
          const std::size_t* global, const std::size_t* local, cl_uint number, const cl_event* waits, cl_event* done) {
        const cl_int launched = next(queue, kernel, rank, offset, global, local, number, waits, done);
        if (++launches > 1) return launched;
        held.fail(status);
        clFlush(queue);
        was_skipped = clWaitForEvents(1, done) != CL_SUCCESS;
        return launched;
      });
  const auto end = vl::remove_if(v, _1 > 0, second);
  const auto sum = vl::reduce(v.begin(), end, second);
  if (!was_skipped) return expect_right_or_lost(sum, 0);
  EXPECT_ERROR(end, errc::device_lost);
  EXPECT_ERROR(sum, errc::device_lost);
  EXPECT_EQ(launches, 1);
}

TEST_F(FailedEvent, NoKernelRunsOnASizeThatWasNeverWritten) {
  vector<int> out(n, 0, second);
  ASSERT_OK(vl::fill(out, 0));
  hold held(first);
  const auto end = vl::copy_if(v, v, _1 > 0, first);
  // The event fails once the next call has looked at its operands.
  const hook<clBuildProgram> while_building([&](const auto& next, auto... arguments) {
    held.fail(status);
    end.wait();
    return next(arguments...);
  });
  const call_counter<clEnqueueNDRangeKernel> launches;
  EXPECT_ERROR(vl::transform(v.begin(), end, out.begin(), (_1 | 1) - 3, second), errc::device_lost);
  // Intel's runtime skips only the barrier, so there the size is written.
  cl_event counted = end.event();
  const bool was_skipped = clWaitForEvents(1, &counted) != CL_SUCCESS;
  EXPECT_EQ(launches.count(), was_skipped ? 0 : 1);
}

// The library has seen the event unfailed, and the driver gets it failed.
TEST_F(FailedEvent, JustBeforeTheDriverGetsACommand) {
  const command_queue third(*home);
  hold held(first);
  const auto sum = vl::reduce(v, first);
  {
    const hook<clEnqueueNDRangeKernel> too_late([&](const auto& next, auto... arguments) {
      held.fail(status);
      sum.wait();
      return next(arguments...);
    });
    vl::fill(v, 2, third);
  }
  expect_right_or_lost(vl::reduce(v, third), 2 * n);
  expect_right_or_lost(vl::reduce(v, second), 2 * n);
  third.finish();
}

// PoCL takes its own locks in both orders if an event fails during an enqueue, so here it fails between calls.
TEST_F(FailedEvent, WhileOtherThreadsEnqueueBehindIt) {
  for (int round = 0; round < 20 && !HasFailure(); ++round) {
    const command_queue gated(*home);
    std::vector<vector<int>> inputs;
    inputs.reserve(crowd_size);
    for (int thread = 0; thread < crowd_size; ++thread) inputs.emplace_back(n, 1, gated);
    ASSERT_OK(gated.finish());
    hold held(gated);
    std::atomic<int> calls = 0;
    std::shared_mutex enqueueing;
    in_a_crowd([&](int thread) {
      const command_queue own(*home);
      std::vector<future<int>> sums;
      for (int value = 0; value < 10; ++value) {
        std::shared_lock among_others(enqueueing);
        vl::reduce(inputs[thread], gated);
        vl::fill(inputs[thread], value, own);
        sums.push_back(vl::reduce(inputs[thread], own));
        among_others.unlock();
        if (++calls != 10 + 3 * round) continue;
        const std::scoped_lock alone(enqueueing);
        held.fail(status);
      }
      for (int value = 0; value < 10; ++value) expect_right_or_lost(sums[value], value * n);
      own.finish();
    });
    EXPECT_ERROR(gated.finish(), errc::device_lost);
  }
}

}  // namespace
}  // namespace volley::test
