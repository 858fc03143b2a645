// Eight threads share contexts, queues, containers and futures, while they make and drop them.
#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <mutex>
#include <numeric>
#include <optional>
#include <random>
#include <vector>

#include "support/memory.hpp"
#include "support/support.hpp"
#include "threads/crowd.hpp"

namespace volley::test {
namespace {

/// An object that any thread may copy or replace, so that its last owner is whichever thread is slowest.
template <class T>
class exchange_point {
 public:
  explicit exchange_point(T first) : current_(std::move(first)) {}

  T copy() const {
    const std::scoped_lock lock(guard_);
    return current_;
  }

  void replace(T next) {
    const std::scoped_lock lock(guard_);
    std::swap(current_, next);
  }

 private:
  mutable std::mutex guard_;
  T current_;
};

TEST(Sharing, QueuesRangesAndFuturesPassFromThreadToThread) {
  struct parcel {
    range<int> elements;
    future<int> sum;
    int value;
  };
  constexpr int n = 5000;
  const context home = default_queue().context();
  const auto pack = [](int value, const command_queue& q) {
    vector<int> v(n, value, q);
    return parcel{subrange(v.begin(), v.end()), vl::reduce(v), value};
  };
  exchange_point<command_queue> queues{command_queue(home)};
  exchange_point<parcel> parcels(pack(1, queues.copy()));

  in_a_crowd([&](int thread) {
    std::minstd_rand random(thread + 1);
    for (int round = 0; round < 100; ++round) {
      if (random() % 4 == 0) queues.replace(command_queue(home, {.out_of_order = random() % 2 == 0}));
      const command_queue q = queues.copy();
      if (random() % 2 == 0) parcels.replace(pack(static_cast<int>(random() % 10), q));
      const parcel theirs = parcels.copy();
      vector<int> own(n, uninitialized, q);
      vl::transform(theirs.elements, own, _1 + theirs.sum, q);
      vl::inclusive_scan(own, own, queues.copy());
      const auto last = vl::read(own.end() - 1, queues.copy());
      if (random() % 3 == 0) continue;
      ASSERT_EQ(value_of(when_all(last, theirs.sum)), std::tuple(n * (n + 1) * theirs.value, n * theirs.value));
      ASSERT_NE(theirs.sum.event(), nullptr);
      if (random() % 8 == 0) {
        ASSERT_OK(q.finish());
      }
    }
  });
}

TEST(Sharing, ContextsComeAndGoAndLeaveNoBuffer) {
  const buffer_ledger ledger;
  {
    const device chosen = default_queue().device();
    const kernel twice("kernel void twice(global int* v) { v[get_global_id(0)] *= 2; }", "twice");
    exchange_point<context> contexts{context(chosen)};
    in_a_crowd([&](int thread) {
      for (int round = 0; round < crowd_size; ++round) {
        if (round == thread && thread % 2 == 0) contexts.replace(context(chosen));
        vector<int> v(std::vector<int>(100, thread), command_queue(contexts.copy()));
        vl::launch(twice, grid{v.size()}, inout(v), v.queue());
        ASSERT_EQ(download(v), std::vector<int>(100, 2 * thread));
        vl::launch(twice, grid{v.size()}, inout(v), v.queue());
      }
    });
    EXPECT_GT(ledger.live_buffers(), 0U);
  }
  EXPECT_TRUE(eventually([&] { return ledger.live_buffers() == 0; })) << ledger.live_buffers() << " are left";
}

TEST(Sharing, EachThreadWritesItsOwnPartOfOneVector) {
  constexpr std::ptrdiff_t part = 4099;
  std::vector<int> model = random_between<int>(crowd_size * part, 0, 99);
  const command_queue shared(default_queue().context());
  vector<int> v(model, shared);
  in_a_crowd([&](int thread) {
    const command_queue q = thread % 2 == 0 ? shared : command_queue(shared.context(), {.out_of_order = true});
    const auto mine = subrange(v.begin() + thread * part, v.begin() + (thread + 1) * part);
    for (int round = 0; round < 10; ++round) {
      vl::transform(mine, mine, _1 * -1 - round, q);
      vl::sort(mine, q);
    }
  });
  for (int round = 0; round < 10; ++round)
    std::ranges::transform(model, model.begin(), [=](int x) { return -x - round; });
  for (auto first = model.begin(); first != model.end(); first += part) std::sort(first, first + part);
  EXPECT_SAME(download(v), model);
}

TEST(Sharing, AFailureStaysWithItsOwnThreadsData) {
  const command_queue q(default_queue().context());
  const vector<int> in(100, 1, q);
  vector<int> out(crowd_size * std::size_t{50}, 0, q);
  in_a_crowd([&](int thread) {
    const auto mine = subrange(out.begin() + thread * 50L, out.begin() + (thread + 1) * 50L);
    for (int round = 0; round < 30; ++round) {
      if (round % 2 == 0) {
        vl::copy_if(in, mine, _1 > 0);
      } else {
        vl::copy(in, mine);
      }
      ASSERT_TRUE(failed_with(vl::reduce(mine), errc::out_of_range));
      vl::fill(mine, thread);
      ASSERT_EQ(value_of(vl::reduce(mine)), 50 * thread);
    }
  });
  EXPECT_OK(out);
  EXPECT_ERROR(q.finish(), errc::out_of_range);
  EXPECT_OK(q.finish());
}

TEST(Sharing, FinishDeliversBorrowedMemoryWhoeverElseFinishes) {
  const command_queue q(default_queue().context());
  in_a_crowd([&](int thread) {
    std::vector<int> host(200'000);
    vector<int> v(host.size(), uninitialized, q);
    for (int round = 1; round <= 40; ++round) {
      vl::fill(v, round * crowd_size + thread);
      const auto copied = vl::copy(v, borrow(host));
      EXPECT_OK(q.finish());
      EXPECT_EQ(host.back(), round * crowd_size + thread);
      ASSERT_OK(copied);
    }
  });
}

TEST(Sharing, AFailedConstructorIsNoFailureOfTheQueue) {
  const command_queue q(default_queue().context());
  in_a_crowd([&](int thread) {
    for (int round = 0; round < 3000; ++round) {
      if (thread % 2 == 0) {
        ASSERT_OK(q.finish());
      } else {
        ASSERT_TRUE(failed_with(vector<char>(std::size_t{4} << 50, uninitialized, q), errc::out_of_memory));
      }
    }
  });
}

TEST(Sharing, ThreadsUnderOneMemoryLimitAreRightOrRefused) {
  constexpr std::size_t limit = 1 << 20;
  const context tight(default_queue().device());
  tight.set_memory_limit(limit);
  std::atomic<int> served = 0;
  in_a_crowd([&](int thread) {
    const command_queue q(tight);
    std::minstd_rand random(thread + 1);
    for (int round = 0; round < 60; ++round) {
      const int n = 20'000 + static_cast<int>(random() % 40'000);
      const result<int> sum = vl::reduce(vector<int>(n, thread, q)).get();
      served += sum ? 1 : 0;
      ASSERT_TRUE(sum == n * thread || sum.error() == errc::out_of_memory) << sum.error().message();
    }
  });
  EXPECT_GT(served, 0);
  EXPECT_LE(tight.memory_stats().peak, limit);
  EXPECT_TRUE(eventually([&] { return tight.memory_stats().in_use == 0; }));
}

TEST(Sharing, ThreadsAdoptAndDropOneQueueAndOneBuffer) {
  const context home = default_queue().context();
  cl_command_queue queue = clCreateCommandQueue(home.native(), home.device().native(), 0, nullptr);
  std::array<int, crowd_size> counts{};
  cl_mem buffer = clCreateBuffer(home.native(), CL_MEM_COPY_HOST_PTR, sizeof counts, counts.data(), nullptr);
  in_a_crowd([&](int thread) {
    for (int round = 0; round < 50; ++round) {
      vector<int> v = adopt<int>(buffer, counts.size(), round % 2 == 0 ? adopt(queue) : command_queue(home));
      vl::transform(v.begin() + thread, v.begin() + thread + 1, v.begin() + thread, _1 + 1);
    }
  });
  EXPECT_SAME(download(adopt<int>(buffer, counts.size(), default_queue())), std::vector<int>(crowd_size, 50));
  clReleaseMemObject(buffer);
  clReleaseCommandQueue(queue);
}

}  // namespace
}  // namespace volley::test
