// Time and scratch for each element as the size grows. Both should stay flat.
// Usage: scaling [LOG2_OF_THE_LARGEST_SIZE]    The default is 30 on a GPU, and else 26.
#include <boost/lexical_cast/try_lexical_convert.hpp>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <volley/volley.hpp>

#include "harness.hpp"
#include "workload.hpp"

namespace vl = volley;
using vl::_1;

namespace {

constexpr int smallest_log2 = 24;

void show(const char* name, std::size_t size, const auto& call, const std::function<void()>& restore = [] {}) {
  perf::trial run(size, true);
  std::size_t scratch = 0;
  const auto finished = [&] {
    const auto done = call();
    if (const vl::result<void> outcome = done.wait(); !outcome || done.report().fell_back) {
      std::fprintf(stderr, "%s: %s\n", name, outcome ? "it fell back" : outcome.error().message().c_str());
      std::exit(1);
    }
    scratch = done.report().scratch_bytes;
  };
  run.time(finished, restore);
  const auto elements = static_cast<double>(size);
  std::printf(" %9.2f %7.4f", run.seconds() * 1e12 / elements, static_cast<double>(scratch) / elements);
}

void show_row(int log2_size) {
  const std::uint32_t size = 1U << log2_size;
  const vl::vector<std::uint32_t> in(vl::views::transform(vl::views::iota(0U, size), perf::random_key{}));
  vl::vector<std::uint32_t> out(size);
  const auto unsort = [&] { static_cast<void>(vl::copy(in, out).wait()); };
  std::printf("2^%d", log2_size);
  show("reduce", size, [&] { return vl::reduce(in); });
  show("scan", size, [&] { return vl::inclusive_scan(in, out); });
  show("copy_if", size, [&] { return vl::copy_if(in, out, _1 < 1U << 31); });
  show("sort", size, [&] { return vl::sort(out); }, unsort);
  std::printf("\n");
}

}  // namespace

int main(int argc, char** argv) {
  const vl::device device = vl::default_queue().device();
  int largest_log2 = device.is_gpu() ? 30 : 26;
  if ((argc > 1 && !boost::conversion::try_lexical_convert(argv[1], largest_log2)) || largest_log2 < smallest_log2 ||
      largest_log2 > 31) {
    std::fprintf(stderr, "Usage: scaling [LOG2_OF_THE_LARGEST_SIZE], from %d to 31\n", smallest_log2);
    return 1;
  }
  std::printf("Device: %s\nPicoseconds, and bytes of scratch, for each uint32\n", device.name().c_str());
  std::printf("size %17s %17s %17s %17s\n", "reduce", "scan", "copy_if", "sort");
  for (int log2_size = smallest_log2; log2_size <= largest_log2; ++log2_size) show_row(log2_size);
}
