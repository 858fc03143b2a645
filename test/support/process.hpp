#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>

namespace volley::test {

/// Runs `body` in a new process that has not yet touched OpenCL, and which then exits normally. Its failed
/// assertions, a crash or a bad exit fail the calling test. Call it first: the new process replays the test up to here.
template <class Body>
void in_fresh_process(const Body& body) {
  const auto run_and_exit = [&] {
    body();
    const testing::TestResult& result = *testing::UnitTest::GetInstance()->current_test_info()->result();
    for (int i = 0; i < result.total_part_count(); ++i) std::cerr << result.GetTestPartResult(i);
    std::exit(result.Failed() ? EXIT_FAILURE : EXIT_SUCCESS);
  };
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(run_and_exit(), testing::ExitedWithCode(EXIT_SUCCESS), "");
}

}  // namespace volley::test
