#include "harness.hpp"

#include <algorithm>
#include <chrono>

namespace perf {

double median(std::vector<double> samples) {
  std::ranges::sort(samples);
  return samples[samples.size() / 2];
}

void trial::time(const std::function<void()>& call, const std::function<void()>& restore,
                 std::chrono::milliseconds budget) {
  using clock = std::chrono::steady_clock;
  constexpr std::size_t fewest_samples = 5;
  constexpr std::size_t most_samples = 301;

  restore();
  call();
  if (!timed_ || !failure_.empty()) return;

  std::vector<double> samples;
  const auto deadline = clock::now() + budget;
  while (samples.size() < fewest_samples || (samples.size() < most_samples && clock::now() < deadline)) {
    restore();
    const auto began = clock::now();
    call();
    samples.push_back(std::chrono::duration<double>(clock::now() - began).count());
  }
  seconds_ = median(samples);
}

void trial::fail(const std::string& why) {
  if (failure_.empty()) failure_ = why;
}

}  // namespace perf
