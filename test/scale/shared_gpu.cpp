// The kernels whose groups wait for one another, run without a pause by two processes with two queues each.
// Usage: shared_gpu [ELEMENTS [SECONDS]]
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <numeric>
#include <thread>
#include <vector>

#include "scale/arguments.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

using key = std::uint32_t;
using keys = std::vector<key>;

std::size_t largest = 0;
std::chrono::seconds duration;
int other_process = -1;

constexpr key half = 1U << 31U;

keys scanned(keys values) {
  std::inclusive_scan(values.begin(), values.end(), values.begin());
  return values;
}

keys lower_half(keys values) {
  std::erase_if(values, [](key x) { return x >= half; });
  return values;
}

keys sums_of_runs(const keys& values) {
  keys sums;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i == 0 || values[i] / half != values[i - 1] / half) sums.push_back(0);
    sums.back() += values[i];
  }
  return sums;
}

keys in_order(keys values) {
  std::ranges::sort(values);
  return values;
}

/// An input and the host's answers. They are compared on the device, which would otherwise be idle most of the time.
struct problem {
  problem(const keys& host, const command_queue& q)
      : in(host, q),
        sum(std::reduce(host.begin(), host.end())),
        scan(scanned(host), q),
        kept(lower_half(host), q),
        runs(sums_of_runs(host), q),
        sorted(in_order(host), q) {}

  vector<key> in;
  key sum;
  vector<key> scan;
  vector<key> kept;
  vector<key> runs;
  vector<key> sorted;
};

void expect_solved(const problem& given, vector<key>& room, const command_queue& q) {
  const auto out = subrange(room.begin(), room.begin() + static_cast<std::ptrdiff_t>(given.in.size()));
  const auto gave = [&](const auto& end, const vector<key>& expected) {
    return vl::equal(out.begin(), end, expected.begin(), expected.end(), q);
  };
  const auto sum = vl::reduce(given.in, q);
  const auto scan = vl::inclusive_scan(given.in, out, q);
  const auto scan_is_right = gave(out.end(), given.scan);
  const auto select = vl::copy_if(given.in, out, _1 < half, q);
  const auto select_is_right = gave(select, given.kept);
  const auto runs = vl::reduce_by_key(views::transform(given.in, _1 / half), given.in, vl::discard, out, q);
  const auto runs_are_right = gave(vl::get<1>(runs), given.runs);
  const auto unsorted_is_right = gave(vl::copy(given.in, out, q), given.sorted);
  const auto sort = vl::sort(out, q);
  const auto sort_is_right = gave(out.end(), given.sorted);

  EXPECT_EQ(value_of(sum), given.sum);
  EXPECT_TRUE(value_of(scan_is_right));
  EXPECT_TRUE(value_of(select_is_right));
  EXPECT_TRUE(value_of(runs_are_right));
  EXPECT_FALSE(value_of(unsorted_is_right));
  EXPECT_TRUE(value_of(sort_is_right));
  EXPECT_FIRST_CHOICE(sum);
  EXPECT_FIRST_CHOICE(scan);
  EXPECT_FIRST_CHOICE(select);
  EXPECT_FIRST_CHOICE(runs);
  EXPECT_FIRST_CHOICE(sort);
}

/// One queue's work. Two inputs of each size take turns, so that what an earlier call left behind is wrong.
class worker {
 public:
  void prepare(std::uint64_t seed) {
    for (const std::size_t size : {largest, largest, largest / 16 + 1, largest / 16 + 1, largest / 256, largest / 256})
      problems_.emplace_back(random_values<key>(size, seed++), queue_);
    solve_all();
  }

  void repeat() {
    const auto deadline = std::chrono::steady_clock::now() + duration;
    std::size_t rounds = 0;
    for (; std::chrono::steady_clock::now() < deadline && !testing::Test::HasFailure(); ++rounds) solve_all();
    std::printf("A queue of process %d on %s: %zu rounds\n", getpid(), queue_.device().name().c_str(), rounds);
  }

 private:
  void solve_all() {
    for (const problem& each : problems_) expect_solved(each, room_, queue_);
  }

  command_queue queue_{default_queue().context()};
  vector<key> room_{largest, vl::uninitialized, queue_};
  std::vector<problem> problems_;
};

/// False if the other process has ended instead.
bool meet_other_process() {
  char byte = 0;
  return send(other_process, &byte, 1, MSG_NOSIGNAL) == 1 && recv(other_process, &byte, 1, 0) == 1;
}

TEST(SharedGpu, TwoQueuesInEachOfTwoProcesses) {
  std::array<worker, 2> workers;
  const auto on_both = [&](const auto& step) {
    const std::jthread second(step, 1);
    step(0);
  };
  on_both([&](std::size_t which) { workers[which].prepare(100 * which); });
  ASSERT_TRUE(meet_other_process());
  on_both([&](std::size_t which) { workers[which].repeat(); });
}

}  // namespace
}  // namespace volley::test

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  vl::test::largest = vl::test::number_argument(argc, argv, 1, (1 << 25) + 3, 4096);
  vl::test::duration = std::chrono::seconds(vl::test::number_argument(argc, argv, 2, 10, 1));

  // Before any use of OpenCL, which does not survive a fork.
  std::array<int, 2> ends{};
  const pid_t child = socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0 ? fork() : -1;
  if (child < 0) {
    std::perror("cannot start a second process");
    return EXIT_FAILURE;
  }
  vl::test::other_process = ends[child == 0 ? 0 : 1];
  close(ends[child == 0 ? 1 : 0]);
  const int own_status = RUN_ALL_TESTS();
  close(vl::test::other_process);
  int child_status = 0;
  if (child != 0 && waitpid(child, &child_status, 0) != child) return EXIT_FAILURE;
  return own_status == 0 && child_status == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
