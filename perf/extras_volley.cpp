#include "extras.hpp"
#include "volley_cases.hpp"

namespace perf::on_volley {
namespace {

using keys = vl::vector<std::uint32_t>;

keys output(std::size_t n) { return {n, vl::uninitialized, queue()}; }

keys input(const trial& t, auto pattern) {
  keys values = output(t.size());
  vl::transform(vl::views::iota(0U, static_cast<std::uint32_t>(t.size())), values, pattern, queue());
  return values;
}

struct extras {
  static void histogram(trial& t) {
    const keys in = input(t, random_sample{});
    keys counts = output(histogram_bins);
    time_call(t, [&] { return vl::histogram(in, counts, 0, sample_range, queue()); });
    record(t, counts.begin(), counts.end());
  }

  template <offsets_of Layout>
  static void segmented_reduce(trial& t) {
    const keys in = input(t, random_key{});
    const keys offsets(Layout(t.size()), queue());
    keys sums = output(offsets.size() - 1);
    time_call(t, [&] { return vl::segmented_reduce(in, offsets, sums, queue()); });
    record(t, sums.begin(), sums.end());
  }

  template <offsets_of Layout>
  static void segmented_sort(trial& t) {
    const keys in = input(t, random_key{});
    const keys offsets(Layout(t.size()), queue());
    keys work = output(t.size());
    time_call(
        t, [&] { return vl::segmented_sort(work, offsets, queue()); }, [&] { finish(t, vl::copy(in, work, queue())); });
    record(t, work.begin(), work.end());
  }

  static void unique_copy(trial& t) {
    const keys in = input(t, runs_of_16{});
    keys out = output(t.size());
    record(t, out.begin(), time_call(t, [&] { return vl::unique_copy(in, out, queue()); }));
  }

  static void partition_copy(trial& t) {
    const keys in = input(t, random_key{});
    keys kept = output(t.size());
    keys rejected = output(t.size());
    const auto ends = time_call(t, [&] { return vl::partition_copy(in, kept, rejected, is_odd{}, queue()); });
    record(t, kept.begin(), vl::get<0>(ends));
  }
};

}  // namespace
}  // namespace perf::on_volley

perf::peer perf::volley_peer() { return on_volley::make_peer(extra_cases<on_volley::extras>()); }
