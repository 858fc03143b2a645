// Runs one kernel, and says whether its answer is right.
#include <iostream>
#include <vector>
#include <volley/volley.hpp>

int main() {
  std::cout << "Device: " << volley::default_queue().device().name() << '\n';
  const auto sevens = volley::to_host(volley::vector<int>(100, 7)).get();
  const bool is_right = sevens == std::vector<int>(100, 7);
  std::cout << (is_right ? "right" : sevens.error().message()) << '\n';
  return is_right ? 0 : 1;
}
