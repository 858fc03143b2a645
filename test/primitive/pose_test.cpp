// Devices that this machine does not have.
#include "support/pose.hpp"

#include <cstdlib>

#include "support/process.hpp"
#include "support/support.hpp"
#include "support/tour.hpp"

namespace volley::test {
namespace {

class Pose : public testing::Test {
  void SetUp() override {
    if (std::getenv("VOLLEY_KERNELS")) GTEST_SKIP() << "a pose chooses its own kernels";
  }
};

TEST_F(Pose, GroupsOfThirtyTwo) {
  in_fresh_process([] {
    const small_gpu_pose pose(32);
    expect_every_primitive_works();
  });
}

// With VOLLEY_DUMP, this is also how CI gets the NVIDIA programs to check.
TEST_F(Pose, NvidiaWhoseTunedKernelsAreRefused) {
  in_fresh_process([] {
    const nvidia_pose pose;
    expect_every_primitive_works();
    EXPECT_GT(pose.refused_builds(), 0);
  });
}

}  // namespace
}  // namespace volley::test
