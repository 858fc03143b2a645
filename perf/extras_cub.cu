#include <cub/device/device_histogram.cuh>
#include <cub/device/device_partition.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_segmented_sort.cuh>

#include "cub_cases.cuh"
#include "extras.hpp"

namespace perf::on_cub {
namespace {

using key = std::uint32_t;
using keys = thrust::device_vector<key>;

key* data_of(keys& values) { return values.data().get(); }
int size_of(const keys& values) { return static_cast<int>(values.size()); }

template <class Pattern>
keys input(const trial& t) {
  keys values(t.size());
  const thrust::counting_iterator<key> first(0);
  thrust::transform(first, first + t.size(), values.begin(), typed<Pattern, key, key>{});
  return values;
}

struct extras {
  static void histogram(trial& t) {
    keys in = input<random_sample>(t);
    keys counts(histogram_bins);
    time_with_scratch(t, [&](void* scratch, std::size_t& bytes) {
      return cub::DeviceHistogram::HistogramEven(scratch, bytes, data_of(in), data_of(counts), histogram_bins + 1,
                                                 key{0}, key{sample_range}, size_of(in));
    });
    t.record(digest(data_of(counts), counts.size()));
  }

  template <offsets_of Layout>
  static void segmented_reduce(trial& t) {
    keys in = input<random_key>(t);
    keys offsets = Layout(t.size());
    keys sums(offsets.size() - 1);
    time_with_scratch(t, [&](void* scratch, std::size_t& bytes) {
      return cub::DeviceSegmentedReduce::Sum(scratch, bytes, data_of(in), data_of(sums), size_of(sums),
                                             data_of(offsets), data_of(offsets) + 1);
    });
    t.record(digest(data_of(sums), sums.size()));
  }

  template <offsets_of Layout>
  static void segmented_sort(trial& t) {
    keys in = input<random_key>(t);
    keys offsets = Layout(t.size());
    keys first(t.size());
    keys second(t.size());
    cub::DoubleBuffer<key> buffers(data_of(first), data_of(second));
    const auto sort = [&](void* scratch, std::size_t& bytes) {
      return cub::DeviceSegmentedSort::SortKeys(scratch, bytes, buffers, size_of(in), size_of(offsets) - 1,
                                                data_of(offsets), data_of(offsets) + 1);
    };
    time_with_scratch(t, sort, [&] {
      finish(t, cudaMemcpyAsync(buffers.Current(), data_of(in), in.size() * sizeof(key), cudaMemcpyDeviceToDevice));
    });
    t.record(digest(buffers.Current(), t.size()));
  }

  static void unique_copy(trial& t) {
    keys in = input<runs_of_16>(t);
    keys out(t.size());
    keys kept(1);
    time_with_scratch(t, [&](void* scratch, std::size_t& bytes) {
      return cub::DeviceSelect::Unique(scratch, bytes, data_of(in), data_of(out), data_of(kept), size_of(in));
    });
    t.record(digest(data_of(out), kept[0]));
  }

  /// CUB leaves the rejected elements in reverse, so only the kept ones are compared.
  static void partition_copy(trial& t) {
    keys in = input<random_key>(t);
    keys out(t.size());
    keys kept(1);
    time_with_scratch(t, [&](void* scratch, std::size_t& bytes) {
      return cub::DevicePartition::If(scratch, bytes, data_of(in), data_of(out), data_of(kept), size_of(in),
                                      typed<is_odd, bool, key>{});
    });
    t.record(digest(data_of(out), kept[0]));
  }
};

}  // namespace
}  // namespace perf::on_cub

perf::peer perf::cub_peer() { return on_cub::make_peer(extra_cases<on_cub::extras>()); }
