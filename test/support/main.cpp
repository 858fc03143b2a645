#include <gtest/gtest.h>

#include <iostream>
#include <volley/volley.hpp>

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  if (!GTEST_FLAG_GET(list_tests)) {
    const volley::command_queue queue = volley::default_queue();
    if (queue.error()) {
      std::cerr << queue.error().message() << '\n';
      return 1;
    }
    std::cout << "Device: " << queue.device().name() << '\n';
  }
  return RUN_ALL_TESTS();
}
