// Runs one kernel, and says whether its answer is right. With an argument, it keeps the kernel running for a while.
#include <chrono>
#include <iostream>
#include <vector>
#include <volley/volley.hpp>

int main(int argc, char** /*argv*/) {
  using clock = std::chrono::steady_clock;
  std::cout << "Device: " << volley::default_queue().device().name() << '\n';
  const std::size_t size = argc > 1 ? 1U << 24U : 100;
  volley::vector<int> sevens(size, 7);
  const clock::time_point end = clock::now() + std::chrono::seconds(argc > 1 ? 4 : 0);
  while (clock::now() < end && volley::fill(sevens, 7).wait()) {
  }
  const auto found = volley::to_host(sevens).get();
  const bool is_right = found == std::vector<int>(size, 7);
  std::cout << (is_right ? "right" : found.error().message()) << '\n';
  return is_right ? 0 : 1;
}
