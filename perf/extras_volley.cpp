#include "extras.hpp"
#include "volley_cases.hpp"

namespace perf::on_volley {
namespace {

using keys = vl::vector<std::uint32_t>;

keys output(std::size_t n) { return {n, vl::uninitialized, queue()}; }

template <class T = std::uint32_t>
vl::vector<T> tabulated(std::size_t size, auto pattern) {
  return vl::vector<T>(vl::views::transform(vl::views::iota(0U, static_cast<std::uint32_t>(size)), pattern), queue());
}

keys input(const trial& t, auto pattern) { return tabulated(t.size(), pattern); }

struct extras {
  static void histogram_with_edges(trial& t) {
    const keys in = input(t, random_sample{});
    const keys edges(uneven_edges(), queue());
    keys counts = output(histogram_bins);
    time_call(t, [&] { return vl::histogram(in, edges, counts, queue()); });
    record(t, counts.begin(), counts.end());
  }

  static void run_length_encode(trial& t) {
    const keys in = input(t, runs_of_16{});
    keys out = output(t.size());
    keys lengths = output(t.size());
    const auto ends = time_call(t, [&] { return vl::run_length_encode(in, out, lengths, queue()); });
    record(t, out.begin(), vl::get<0>(ends));
    record(t, lengths.begin(), vl::get<1>(ends));
  }

  static void copy(trial& t) {
    const keys in = input(t, random_key{});
    keys out = output(t.size());
    record(t, out.begin(), time_call(t, [&] { return vl::copy(in, out, queue()); }));
  }

  template <std::uint32_t Groups, bool Skewed>
  static void reduce_by_index(trial& t) {
    const auto values = tabulated<float>(t.size(), plus_or_minus_one{});
    const keys indices = tabulated(t.size(), random_group<Groups, Skewed>{});
    vl::vector<float> sums(Groups, queue());
    time_call(
        t, [&] { return vl::reduce_by_index(values, indices, sums, queue()); },
        [&] { finish(t, vl::fill(sums, 0.0F, queue())); });
    record(t, sums.begin(), sums.end());
  }

  template <bool Skewed>
  static void expand(trial& t) {
    const auto rows = static_cast<std::uint32_t>(t.size() / 4);
    const keys counts = tabulated(rows, outputs_of_row<Skewed>{rows});
    keys out = output(t.size());
    record(t, out.begin(), time_call(t, [&] { return vl::expand(counts, out, expanded{}, queue()); }));
  }

  template <bool Skewed>
  static void join(trial& t) {
    const keys left = tabulated(t.size(), left_key{});
    const keys right = tabulated(t.size(), right_key<Skewed>{static_cast<std::uint32_t>(t.size())});
    keys left_rows = output(t.size());
    keys right_rows = output(t.size());
    const auto ends = time_call(t, [&] { return vl::join(left, right, left_rows, right_rows, queue()); });
    // Each right row has one partner, so this order is the same whatever the pairs' was.
    finish(t, vl::sort_by_key(right_rows, left_rows, queue()));
    record(t, left_rows.begin(), vl::get<0>(ends));
    record(t, right_rows.begin(), vl::get<1>(ends));
  }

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
