#pragma once

#include <cstdint>
#include <cstdlib>
#include <vector>

#include "support/pose.hpp"
#include "support/process.hpp"
#include "support/support.hpp"

namespace volley::test {

using word = std::uint32_t;
using words = std::vector<word>;

class Posed : public testing::Test {
 protected:
  void SetUp() override {
    if (std::getenv("VOLLEY_KERNELS")) GTEST_SKIP() << "a pose chooses its own kernels";
  }

  /// Runs `body` on what passes for a GPU with no sub-groups. It may change further facts before it uses the device.
  static void as_gpu(const auto& body) {
    in_fresh_process([&] {
      const device_pose pose({});
      body();
    });
  }
};

}  // namespace volley::test
