// Devices that are not at hand.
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
    const device_pose pose({.largest_group = 32});
    expect_every_primitive_works();
  });
}

TEST_F(Pose, LlvmpipeIsRefused) {
  in_fresh_process([] {
    const fact_pose name(CL_DEVICE_NAME, "llvmpipe (LLVM 15.0.6, 256 bits)");
    EXPECT_ERROR(vl::reduce(views::iota(0, 9)), errc::unsupported, "llvmpipe");
  });
}

TEST_F(Pose, NvidiaWhoseTunedKernelsAreRefused) {
  in_fresh_process([] {
    const nvidia_pose pose;
    expect_every_primitive_works();
    EXPECT_GT(pose.refused_builds(), 0);
  });
}

}  // namespace
}  // namespace volley::test
