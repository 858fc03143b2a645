// Every way for a process to end.
#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include "runtime/latch.hpp"
#include "support/process.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

/// A call whose kernel is in no cache, not even the driver's.
future<iterator<int>> with_new_kernel(vector<int>& v) {
  const std::string unique = std::to_string(std::random_device()());
  return vl::transform(v, v, make_function<int(int)>("f", "int f(int x) { return x == " + unique + "u ? 0 : x + 1; }"));
}

[[noreturn]] void await_the_exit() {
  std::this_thread::sleep_for(std::chrono::minutes(5));
  std::abort();
}

TEST(Exit, IsCleanWithAStaticVectorAndWorkInFlight) {
  in_fresh_process([] {
    static vector<int> v(1 << 22, 1);
    for (int i = 0; i < 10; ++i) vl::inclusive_scan(v, v);
    to_host(v).then([](const auto&) { return 0; });
    EXPECT_OK(v);
  });
}

TEST(Exit, IsCleanWithAVectorOlderThanTheRuntime) {
  in_fresh_process([] {
    static std::vector<vector<int>> destroyed_last;
    destroyed_last.emplace_back(1000, 1);
    EXPECT_EQ(value_of(vl::reduce(destroyed_last.back())), 1000);
  });
}

TEST(Exit, IsCleanJustAfterANewKernel) {
  in_fresh_process([] {
    vector<int> v(1000, uninitialized);
    with_new_kernel(v);
  });
}

TEST(Exit, IsCleanFromAnotherThreadJustAfterANewKernel) {
  in_fresh_process([] {
    std::thread([] {
      vector<int> v(1000, uninitialized);
      with_new_kernel(v);
      std::exit(EXIT_SUCCESS);
    }).join();
  });
}

TEST(Exit, IsCleanFromAContinuationJustAfterANewKernel) {
  in_fresh_process([] {
    vector<int> v(1000, uninitialized);
    detail::latch left_the_library(1);
    vl::fill(v, 1).then([&](const result<void>&) {
      left_the_library.wait();
      with_new_kernel(v);
      std::exit(EXIT_SUCCESS);
    });
    left_the_library.count_down();
    await_the_exit();
  });
}

// In a DLL on Windows, a handler from `std::atexit` would run too late for this.
TEST(Exit, WaitsForAContinuationThatIsRunning) {
  static std::atomic<bool> has_started = false;
  static std::atomic<bool> has_ended = false;
  in_fresh_process([] {
    std::atexit([] {
      if (!has_ended) std::_Exit(EXIT_FAILURE);
    });
    vl::reduce(vector<int>(10, 1)).then([](const result<int>&) {
      has_started = true;
      std::this_thread::sleep_for(std::chrono::milliseconds(300));
      has_ended = true;
    });
    EXPECT_TRUE(eventually([] { return has_started.load(); }));
  });
}

TEST(Exit, AStaticDestructorsCallGivesAResultOrAnError) {
  struct calls_when_destroyed {
    ~calls_when_destroyed() {
      const auto late = with_new_kernel(held.back());
      const bool is_right = succeeded(late) ? download(held.back()) == std::vector{2, 2}
                                            : bool(failed_with(late, errc::unsupported, "exiting"));
      if (!is_right) std::_Exit(EXIT_FAILURE);
    }

    std::vector<vector<int>> held;
  };
  in_fresh_process([] {
    static calls_when_destroyed older_than_the_runtime;
    older_than_the_runtime.held.emplace_back(2, 1);
    static calls_when_destroyed newer_than_the_runtime;
    newer_than_the_runtime.held.emplace_back(2, 1);
    EXPECT_EQ(value_of(vl::reduce(newer_than_the_runtime.held.back())), 2);
  });
}

// The sanitizer's leak check does not survive a fork beside other threads.
#if !defined(_WIN32) && !defined(__SANITIZE_ADDRESS__)
/// The status of a child that runs `body` and then exits normally. One that takes a minute is killed.
int status_of_child(const auto& body) {
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    std::exit(body());
  }
  int status = -1;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

TEST(Exit, AForkedChildWaitsForNoneOfItsParentsWork) {
  if (default_device().vendor().starts_with("Intel"))
    GTEST_SKIP() << "Intel's runtime waits for it, in an exit handler of its own";
  in_fresh_process([] {
    static vector<int> v(1 << 22, 1);
    ASSERT_OK(vl::reduce(v).then([](const result<int>&) {}));
    for (int i = 0; i < 50; ++i) vl::transform(v, v, _1 + 1);
    EXPECT_EQ(status_of_child([] { return 7; }), 7);
    EXPECT_EQ(status_of_child([] { return failed_with(vl::fill(v, 0), errc::unsupported, "fork") ? 8 : 1; }), 8);
    EXPECT_EQ(value_of(vl::read(v.begin())), 51);
  });
}
#endif

}  // namespace
}  // namespace volley::test
