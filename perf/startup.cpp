// Times a program's start: from creating its context to the end of the README's chain. The first run fills the caches,
// so run it twice. What the exit then waits for the kernel cache is the process's time less these.
// Usage: startup [recorded]
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <random>
#include <vector>
#include <volley/volley.hpp>

namespace vl = volley;
using vl::_1;

int main(int argc, char** /*argv*/) {
  using clock = std::chrono::steady_clock;
  using milliseconds = std::chrono::duration<double, std::milli>;
  std::vector<float> host(std::size_t{1} << 16);
  std::ranges::generate(host,
                        [engine = std::minstd_rand()]() mutable { return static_cast<float>(engine() % 200) - 99; });

  const auto started = clock::now();
  const vl::command_queue q{vl::context(vl::default_device())};
  const auto opened = clock::now();
  const vl::vector<float> in(host, q);
  vl::vector<float> out(host.size(), q);
  const auto chain = [&] {
    const auto end = vl::copy_if(in.begin(), in.end(), out.begin(), _1 > 0.0F, q);
    vl::sort(out.begin(), end, q);
    const auto sum = vl::reduce(out.begin(), end, q);
    return vl::transform(out.begin(), end, out.begin(), _1 / sum, q);
  };
  const auto result = vl::to_host(out.begin(), argc > 1 ? vl::record(chain, q)() : chain(), q).get();
  const auto ended = clock::now();

  if (!result || !std::ranges::is_sorted(*result) ||
      std::abs(std::reduce(result->begin(), result->end(), 0.0) - 1) > 1e-3) {
    std::fprintf(stderr, "startup: %s\n", result ? "the result is wrong" : result.error().message().c_str());
    return EXIT_FAILURE;
  }
  std::printf("Device: %s\nthe device and a context: %.1f ms\nthe chain: %.1f ms\n", q.device().name().c_str(),
              milliseconds(opened - started).count(), milliseconds(ended - opened).count());
}
