// CUB, with its scratch allocated before the timing and its results left on the device.
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform.h>

#include <cub/device/device_merge.cuh>
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <cub/device/device_transform.cuh>

#include "harness.hpp"
#include "workload.hpp"

namespace perf {
namespace {

using key = std::uint32_t;
using keys = thrust::device_vector<key>;

/// Gives a generic function the fixed signature that Thrust and CUB can inspect.
template <class Function, class Result, class... Args>
struct typed {
  __host__ __device__ Result operator()(Args... args) const { return Function{}(args...); }
};

key* raw(keys& values) { return values.data().get(); }
int count(const trial& t) { return static_cast<int>(t.size()); }

template <class Pattern>
keys input(std::size_t n, Pattern, std::size_t first_index = 0) {
  keys values(n);
  const thrust::counting_iterator<key> first(first_index);
  thrust::transform(first, first + n, values.begin(), typed<Pattern, key, key>{});
  return values;
}

std::uint64_t digest(const key* values, std::size_t n) {
  using wide = std::uint64_t;
  return thrust::inner_product(thrust::device, values, values + n, thrust::counting_iterator<wide>(0), wide{0},
                               cuda::std::plus<wide>{}, typed<digest_term, wide, wide, wide>{});
}

void finish(trial& t, cudaError_t status) {
  if (status == cudaSuccess) status = cudaStreamSynchronize(nullptr);
  if (status != cudaSuccess) t.fail(cudaGetErrorString(status));
}

void restore(trial& t, keys& from, key* to) {
  finish(t, cudaMemcpyAsync(to, raw(from), from.size() * sizeof(key), cudaMemcpyDeviceToDevice));
}

/// Times `call(scratch, bytes)`, which follows CUB's convention of first being asked for its size.
template <class Call>
void time_with_scratch(trial& t, Call call, const std::function<void()>& restore_inputs = [] {}) {
  std::size_t bytes = 0;
  finish(t, call(nullptr, bytes));
  thrust::device_vector<char> scratch(bytes);
  t.time([&] { finish(t, call(scratch.data().get(), bytes)); }, restore_inputs);
}

void transform(trial& t) {
  keys in = input(t.size(), random_key{});
  keys out(t.size());
  t.time([&] {
    finish(t, cub::DeviceTransform::Transform(raw(in), raw(out), count(t), typed<scale_and_shift, key, key>{}));
  });
  t.record(digest(raw(out), t.size()));
}

void reduce(trial& t) {
  keys in = input(t.size(), random_key{});
  keys sum(1);
  time_with_scratch(t, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceReduce::Sum(scratch, bytes, raw(in), raw(sum), count(t));
  });
  t.record(sum[0]);
}

void inclusive_scan(trial& t) {
  keys in = input(t.size(), random_key{});
  keys out(t.size());
  time_with_scratch(t, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::InclusiveSum(scratch, bytes, raw(in), raw(out), count(t));
  });
  t.record(digest(raw(out), t.size()));
}

void copy_if(trial& t) {
  keys in = input(t.size(), random_key{});
  keys out(t.size());
  keys kept(1);
  time_with_scratch(t, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceSelect::If(scratch, bytes, raw(in), raw(out), raw(kept), count(t), typed<is_odd, bool, key>{});
  });
  t.record(digest(raw(out), kept[0]));
}

void reduce_by_key(trial& t) {
  keys in = input(t.size(), runs_of_16{});
  keys values = input(t.size(), random_key{});
  keys run_keys(t.size());
  keys sums(t.size());
  keys runs(1);
  time_with_scratch(t, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceReduce::ReduceByKey(scratch, bytes, raw(in), raw(run_keys), raw(values), raw(sums), raw(runs),
                                          cuda::std::plus<>{}, count(t));
  });
  t.record(digest(raw(run_keys), runs[0]));
  t.record(digest(raw(sums), runs[0]));
}

keys sorted(keys values) {
  keys spare(values.size());
  cub::DoubleBuffer<key> buffers(raw(values), raw(spare));
  const int n = static_cast<int>(values.size());
  std::size_t bytes = 0;
  cub::DeviceRadixSort::SortKeys(nullptr, bytes, buffers, n);
  thrust::device_vector<char> scratch(bytes);
  cub::DeviceRadixSort::SortKeys(scratch.data().get(), bytes, buffers, n);
  return buffers.selector == 0 ? std::move(values) : std::move(spare);
}

void merge(trial& t) {
  const int half = count(t) / 2;
  keys a = sorted(input(half, random_key{}));
  keys b = sorted(input(half, random_key{}, half));
  keys out(t.size());
  time_with_scratch(t, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceMerge::MergeKeys(scratch, bytes, raw(a), half, raw(b), half, raw(out));
  });
  t.record(digest(raw(out), t.size()));
}

/// An input with the two buffers that CUB's fastest form of radix sort alternates between.
struct sortable {
  explicit sortable(keys values)
      : original(std::move(values)),
        first(original.size()),
        second(original.size()),
        buffers(raw(first), raw(second)) {}

  void reset(trial& t) { restore(t, original, buffers.Current()); }

  keys original;
  keys first;
  keys second;
  cub::DoubleBuffer<key> buffers;
};

void sort(trial& t) {
  sortable work(input(t.size(), random_key{}));
  time_with_scratch(
      t,
      [&](void* scratch, std::size_t& bytes) {
        return cub::DeviceRadixSort::SortKeys(scratch, bytes, work.buffers, count(t));
      },
      [&] { work.reset(t); });
  t.record(digest(work.buffers.Current(), t.size()));
}

void sort_by_key(trial& t) {
  sortable work(input(t.size(), random_key{}));
  sortable values(input(t.size(), own_index{}));
  time_with_scratch(
      t,
      [&](void* scratch, std::size_t& bytes) {
        return cub::DeviceRadixSort::SortPairs(scratch, bytes, work.buffers, values.buffers, count(t));
      },
      [&] {
        work.reset(t);
        values.reset(t);
      });
  t.record(digest(work.buffers.Current(), t.size()));
  t.record(digest(values.buffers.Current(), t.size()));
}

void sort_comparator(trial& t) {
  keys in = input(t.size(), random_key{});
  keys work(t.size());
  time_with_scratch(
      t,
      [&](void* scratch, std::size_t& bytes) {
        return cub::DeviceMergeSort::SortKeys(scratch, bytes, raw(work), count(t),
                                              typed<masked_less, bool, key, key>{});
      },
      [&] { restore(t, in, raw(work)); });
  t.record(digest(raw(work), t.size()));
}

}  // namespace

peer cub_peer() {
  cudaDeviceProp device;
  if (const cudaError_t status = cudaGetDeviceProperties(&device, 0)) {
    return {"cub", cudaGetErrorString(status), true, {}};
  }
  return {"cub",
          device.name,
          true,
          {{"transform", transform},
           {"reduce", reduce},
           {"inclusive_scan", inclusive_scan},
           {"copy_if", copy_if},
           {"reduce_by_key", reduce_by_key},
           {"merge", merge},
           {"sort", sort},
           {"sort_by_key", sort_by_key},
           {"sort_comparator", sort_comparator}}};
}

}  // namespace perf
