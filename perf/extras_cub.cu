#include <thrust/binary_search.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_partition.cuh>
#include <cub/device/device_run_length_encode.cuh>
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

template <class T, class Pattern>
struct pattern_of {
  Pattern pattern;
  __host__ __device__ T operator()(key index) const { return pattern(index); }
};

template <class T = key>
thrust::device_vector<T> tabulated(std::size_t size, auto pattern) {
  thrust::device_vector<T> values(size);
  const thrust::counting_iterator<key> first(0);
  thrust::transform(first, first + size, values.begin(), pattern_of<T, decltype(pattern)>{pattern});
  return values;
}

template <class Pattern>
keys input(const trial& t) {
  return tabulated(t.size(), Pattern{});
}

__global__ void add_each(const float* values, const key* indices, float* sums) {
  const key i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(sums + indices[i], values[i]);
}

/// Calls `emit(position, row, rank)` for each output of the rows whose outputs end at `ends`.
template <class Emit>
__global__ void emit_each(const key* ends, key rows, Emit emit) {
  const key position = blockIdx.x * blockDim.x + threadIdx.x;
  if (position >= ends[rows - 1]) return;
  const key row = thrust::upper_bound(thrust::seq, ends, ends + rows, position) - ends;
  emit(position, row, position - (row > 0 ? ends[row - 1] : 0));
}

struct store_expanded {
  key* out;
  __device__ void operator()(key position, key row, key rank) const { out[position] = expanded{}(row, rank); }
};

struct store_pair {
  const key *starts, *left_order, *right_order;
  key *left_rows, *right_rows;
  __device__ void operator()(key position, key row, key rank) const {
    left_rows[position] = left_order[row];
    right_rows[position] = right_order[starts[row] + rank];
  }
};

struct extras {
  static void histogram_with_edges(trial& t) {
    keys in = input<random_sample>(t);
    keys edges = uneven_edges();
    keys counts(histogram_bins);
    time_with_scratch(t, [&](void* scratch, std::size_t& bytes) {
      return cub::DeviceHistogram::HistogramRange(scratch, bytes, data_of(in), data_of(counts), histogram_bins + 1,
                                                  data_of(edges), size_of(in));
    });
    t.record(digest(data_of(counts), counts.size()));
  }

  static void run_length_encode(trial& t) {
    keys in = input<runs_of_16>(t);
    keys out(t.size()), lengths(t.size()), runs(1);
    time_with_scratch(t, [&](void* scratch, std::size_t& bytes) {
      return cub::DeviceRunLengthEncode::Encode(scratch, bytes, data_of(in), data_of(out), data_of(lengths),
                                                data_of(runs), size_of(in));
    });
    t.record(digest(data_of(out), runs[0]));
    t.record(digest(data_of(lengths), runs[0]));
  }

  static void copy(trial& t) {
    keys in = input<random_key>(t);
    keys out(t.size());
    t.time([&] {
      finish(t, cudaMemcpyAsync(data_of(out), data_of(in), t.size() * sizeof(key), cudaMemcpyDeviceToDevice));
    });
    t.record(digest(data_of(out), t.size()));
  }

  template <key Groups, bool Skewed>
  static void reduce_by_index(trial& t) {
    const auto values = tabulated<float>(t.size(), plus_or_minus_one{});
    keys indices = tabulated(t.size(), random_group<Groups, Skewed>{});
    thrust::device_vector<float> sums(Groups);
    const auto add = [&] {
      add_each<<<t.size() / 256, 256>>>(values.data().get(), data_of(indices), sums.data().get());
      finish(t, cudaGetLastError());
    };
    t.time(add, [&] { thrust::fill(sums.begin(), sums.end(), 0.0F); });
    t.record(digest(sums.data().get(), Groups));
  }

  template <bool Skewed>
  static void expand(trial& t) {
    const key rows = t.size() / 4;
    keys counts = tabulated(rows, outputs_of_row<Skewed>{rows});
    keys ends(rows), out(t.size());
    t.time([&] {
      thrust::inclusive_scan(without_waits(), counts.begin(), counts.end(), ends.begin());
      emit_each<<<t.size() / 256, 256>>>(data_of(ends), rows, store_expanded{data_of(out)});
      finish(t, cudaGetLastError());
    });
    t.record(digest(data_of(out), t.size()));
  }

  template <bool Skewed>
  static void join(trial& t) {
    const key rows = t.size();
    keys left = tabulated(rows, left_key{}), right = tabulated(rows, right_key<Skewed>{rows});
    keys left_keys(rows), left_order(rows), right_keys(rows), right_order(rows);
    keys starts(rows), ends(rows), left_rows(rows), right_rows(rows);
    const auto sort_side = [](const keys& side, keys& sorted, keys& order) {
      thrust::copy(without_waits(), side.begin(), side.end(), sorted.begin());
      thrust::sequence(without_waits(), order.begin(), order.end());
      thrust::sort_by_key(without_waits(), sorted.begin(), sorted.end(), order.begin());
    };
    t.time([&] {
      sort_side(left, left_keys, left_order);
      sort_side(right, right_keys, right_order);
      const auto first = right_keys.begin(), last = right_keys.end();
      thrust::lower_bound(without_waits(), first, last, left_keys.begin(), left_keys.end(), starts.begin());
      thrust::upper_bound(without_waits(), first, last, left_keys.begin(), left_keys.end(), ends.begin());
      thrust::transform(without_waits(), ends.begin(), ends.end(), starts.begin(), ends.begin(), cuda::std::minus<>{});
      thrust::inclusive_scan(without_waits(), ends.begin(), ends.end(), ends.begin());
      const store_pair store{data_of(starts), data_of(left_order), data_of(right_order), data_of(left_rows),
                             data_of(right_rows)};
      emit_each<<<rows / 256, 256>>>(data_of(ends), rows, store);
      finish(t, cudaGetLastError());
    });
    // Each right row has one partner, so this order is the same whatever the pairs' was.
    thrust::sort_by_key(right_rows.begin(), right_rows.end(), left_rows.begin());
    t.record(digest(data_of(left_rows), ends.back()));
    t.record(digest(data_of(right_rows), ends.back()));
  }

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
