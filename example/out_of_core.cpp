// Sorts more than the device is allowed to hold, and prints what the library chose and why.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <numeric>
#include <random>
#include <vector>
#include <volley/volley.hpp>

namespace vl = volley;

namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20;

void set_by_default(const char* variable, const char* value) {
#ifdef _WIN32
  if (std::getenv(variable) == nullptr) _putenv_s(variable, value);
#else
  setenv(variable, value, 0);
#endif
}

bool sort_and_tell(std::vector<std::uint32_t>& keys, const vl::command_queue& q) {
  const auto began = std::chrono::steady_clock::now();
  const vl::future<void> sorted = vl::sort(keys, q);
  if (const vl::result<void> outcome = sorted.wait(); !outcome) {
    std::cerr << "out_of_core: " << outcome.error().message() << '\n';
    return false;
  }
  const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - began;
  const vl::call_report report = sorted.report();
  std::cout << "strategy: " << report.strategy << "\nfell back: " << (report.fell_back ? "yes" : "no")
            << "\nscratch: " << report.scratch_bytes << " bytes\ntime: " << elapsed.count()
            << " ms, with the building of kernels\n";
  return true;
}

}  // namespace

int main() {
  // A context reads these when it is made. Values from the shell are left as they are.
  set_by_default("VOLLEY_MEMORY_LIMIT", "16MiB");
  set_by_default("VOLLEY_LOG", "1");
  const vl::command_queue q = vl::default_queue();
  if (q.error()) {
    std::cerr << "out_of_core: " << q.error().message() << '\n';
    return EXIT_FAILURE;
  }

  std::vector<std::uint32_t> keys(64 * mebibyte / sizeof(std::uint32_t));
  std::iota(keys.begin(), keys.end(), 0U);
  const std::vector<std::uint32_t> in_order = keys;
  std::ranges::shuffle(keys, std::mt19937(1));

  std::cout << "Sorting a std::vector of 64 MiB on " << q.device().name() << ", limited to "
            << std::getenv("VOLLEY_MEMORY_LIMIT") << '\n'
            << std::flush;
  if (!sort_and_tell(keys, q)) return EXIT_FAILURE;
  std::cout << "device memory at its peak: " << q.context().memory_stats().peak
            << " bytes\nsorted: " << (keys == in_order ? "yes" : "NO") << '\n';
  return keys == in_order ? EXIT_SUCCESS : EXIT_FAILURE;
}
