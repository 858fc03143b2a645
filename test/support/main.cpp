#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <iostream>
#include <volley/volley.hpp>

#include "runtime/system.hpp"
#include "support/interposer.hpp"
#include "support/system.hpp"

namespace {

// GoogleTest mutes listeners in the processes that in_fresh_process starts, so those begin without a device.
class device_banner : public testing::EmptyTestEventListener {
  void OnTestProgramStart(const testing::UnitTest& /*tests*/) override {
    const volley::command_queue queue = volley::default_queue();
    std::cout << "Device: " << (queue.error() ? queue.error().message() : queue.device().name()) << '\n';
  }
};

// What precedes the setting of a user event precedes the end of a wait for the work behind it. The driver sees to that
// with locks that the thread sanitizer is told to ignore, so it is said again with an atomic.
void show_the_order_of_user_events() {
  static std::atomic<int> events_set = 0;
  // Never destroyed: the library waits during the program's exit.
  [[maybe_unused]] static const auto& setting =
      *new volley::test::hook<clSetUserEventStatus>([](const auto& next, auto... arguments) {
        ++events_set;
        return next(arguments...);
      });
  [[maybe_unused]] static const auto& waiting =
      *new volley::test::hook<clWaitForEvents>([](const auto& next, auto... arguments) {
        const cl_int status = next(arguments...);
        static_cast<void>(events_set.load());
        return status;
      });
}

// Wine's OpenCL has no callbacks. A buffer that is never destroyed needs none.
void stand_in_for_destructor_callbacks() {
  [[maybe_unused]] static const auto& watching =
      *new volley::test::hook<clSetMemObjectDestructorCallback>([](const auto& next, cl_mem buffer, auto... rest) {
        const cl_int status = next(buffer, rest...);
        return status == CL_INVALID_OPERATION ? clRetainMemObject(buffer) : status;
      });
}

}  // namespace

int main(int argc, char** argv) {
  setenv("VOLLEY_CACHE", "off", 1);  // Tests count builds, and read the sources of programs.
  setenv("VOLLEY_TUNING", "off", 1);
  show_the_order_of_user_events();
  if (volley::detail::is_windows) stand_in_for_destructor_callbacks();
  testing::InitGoogleTest(&argc, argv);
  testing::UnitTest::GetInstance()->listeners().Append(new device_banner);
  return RUN_ALL_TESTS();
}
