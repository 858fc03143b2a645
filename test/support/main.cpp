#include <gtest/gtest.h>

#include <iostream>
#include <volley/volley.hpp>

namespace {

// GoogleTest mutes listeners in the processes that in_fresh_process starts, so those begin without a device.
class device_banner : public testing::EmptyTestEventListener {
  void OnTestProgramStart(const testing::UnitTest& /*tests*/) override {
    const volley::command_queue queue = volley::default_queue();
    std::cout << "Device: " << (queue.error() ? queue.error().message() : queue.device().name()) << '\n';
  }
};

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  testing::UnitTest::GetInstance()->listeners().Append(new device_banner);
  return RUN_ALL_TESTS();
}
