// The time and the host memory for each call, early and late in a long run. Both must stay flat.
// Usage: soak [CALLS]
#include <malloc.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <vector>
#include <volley/volley.hpp>

namespace {

namespace vl = volley;
using vl::_1;

struct workload {
  const char* name;
  bool fails;
  std::function<void(std::size_t turn)> call;
};

/// Prints a figure for each tenfold stretch. Gives whether the calls ended as they were meant to.
bool soak(const workload& work, std::size_t calls) {
  std::printf("%-34s", work.name);
  bool is_right = true;
  std::size_t turn = 0;
  for (std::size_t end = 1000; end <= calls; end *= 10) {
    const auto turns = static_cast<double>(end - turn);
    const auto bytes = static_cast<double>(mallinfo2().uordblks);
    const auto start = std::chrono::steady_clock::now();
    for (; turn < end; ++turn) {
      work.call(turn);
      if (turn % 250 == 249) is_right = vl::default_queue().finish().has_value() != work.fails && is_right;
    }
    const std::chrono::duration<double, std::micro> taken = std::chrono::steady_clock::now() - start;
    if (end == 1000) continue;  // That stretch builds the kernels and fills the pool.
    std::printf(" %7.1f us %7.1f B", taken.count() / turns,
                (static_cast<double>(mallinfo2().uordblks) - bytes) / turns);
  }
  std::puts(is_right ? "" : " (WRONG OUTCOME)");
  return is_right;
}

}  // namespace

int main(int argc, char** argv) {
  const std::size_t calls = argc > 1 ? std::strtoul(argv[1], nullptr, 10) : 1'000'000;
  const vl::vector<int> in(64, 1);
  vl::vector<int> out(64);
  vl::vector<int> too_short(1);
  vl::vector<int> wide(std::size_t{1} << 20);
  vl::future<int> joined = vl::reduce(in);
  const auto somewhere = [&](std::size_t turn) {
    const auto first = wide.begin() + static_cast<std::ptrdiff_t>(turn * 7919 % 4096 * 2);
    return vl::subrange(first, first + 1);
  };
  const std::vector<workload> workloads{
      {"transform", false, [&](std::size_t) { vl::transform(in, out, _1 + 1); }},
      {"reduce, its future dropped", false, [&](std::size_t) { vl::reduce(in); }},
      {"a join of the last join", false,
       [&](std::size_t) { joined = vl::get<0>(vl::when_all(joined, vl::reduce(in))); }},
      {"a vector of another size", false, [&](std::size_t turn) { vl::vector<int>(1 + turn * 7919 % 8192, 1); }},
      {"refused, in many places", true, [&](std::size_t turn) { vl::copy(in, somewhere(turn)); }},
      {"failing on the device", true, [&](std::size_t) { vl::copy_if(in, too_short, _1 > 0); }},
      {"reading what has failed", true, [&](std::size_t) { vl::transform(too_short, out, _1 + 1); }}};

  std::printf("%s\nTime, and growth of the heap, for each call up to call\n%34s",
              vl::default_queue().device().name().c_str(), "");
  for (std::size_t end = 10'000; end <= calls; end *= 10) std::printf(" %20zu", end);
  std::puts("");
  bool is_right = true;
  for (const workload& each : workloads) is_right = soak(each, calls) && is_right;
  return is_right ? 0 : 1;
}
