// Times a program's start: from creating its context to the end of its first sort. The first run fills the driver's
// kernel cache, so run it twice.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <random>
#include <vector>

#include <volley/algorithm/sort.hpp>
#include <volley/algorithm/to_host.hpp>
#include <volley/container/vector.hpp>

namespace vl = volley;

int main() {
  using clock = std::chrono::steady_clock;
  using milliseconds = std::chrono::duration<double, std::milli>;
  std::vector<unsigned> host(std::size_t{1} << 16);
  std::ranges::generate(host, std::minstd_rand());

  const auto started = clock::now();
  const vl::device device = vl::default_device();
  const auto found = clock::now();
  const std::clock_t cpu_before = std::clock();
  vl::vector<unsigned> keys(host, vl::command_queue(vl::context(device)));
  vl::sort(keys).wait();
  const auto sorted = clock::now();
  const double cpu_time = 1000.0 * static_cast<double>(std::clock() - cpu_before) / CLOCKS_PER_SEC;

  const auto result = vl::to_host(keys).get();
  std::ranges::sort(host);
  if (result != host) {
    std::fprintf(stderr, "startup: %s\n", result ? "the sort is wrong" : result.error().message().c_str());
    return EXIT_FAILURE;
  }
  std::printf(
      "Device: %s\nfinding the device: %.1f ms\ncontext to the first sort's end, %zu keys: %.1f ms (%.1f ms of CPU)\n",
      device.name().c_str(), milliseconds(found - started).count(), host.size(), milliseconds(sorted - found).count(),
      cpu_time);
}
