// CUB's side of the nine primitives, with its scratch allocated before the timing and its results left on the device.
#pragma once

#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>
#include <thrust/system/cuda/memory.h>
#include <thrust/transform.h>

#include <cub/device/device_merge.cuh>
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <cub/device/device_transform.cuh>

#include <map>

#include "variants.hpp"

namespace perf {

__host__ __device__ inline triple operator+(const triple& x, const triple& y) {
  return {x.a + y.a, x.b + y.b, x.c + y.c};
}

namespace on_cub {

/// Has no cases where CUDA finds no device.
inline peer make_peer(std::vector<benchmark_case> cases) {
  cudaDeviceProp device;
  if (const cudaError_t status = cudaGetDeviceProperties(&device, 0))
    return {"cub", cudaGetErrorString(status), true, {}};
  return {"cub", device.name, true, std::move(cases)};
}

/// Gives a generic function the fixed signature that Thrust and CUB can inspect.
template <class Function, class Result, class... Args>
struct typed {
  __host__ __device__ Result operator()(Args... args) const { return static_cast<Result>(Function{}(args...)); }
};

/// An element as an integer.
template <class T>
constexpr auto key_of(const T& value) {
  if constexpr (std::is_same_v<T, triple>) {
    return value.a;
  } else if constexpr (std::is_floating_point_v<T>) {
    return static_cast<std::int32_t>(value);
  } else {
    return value;
  }
}

template <class Function>
struct on_keys {
  constexpr auto operator()(auto... values) const { return Function{}(key_of(values)...); }
};

template <class T, class Pattern>
struct element_from {
  __host__ __device__ T operator()(std::uint32_t index) const {
    const auto key = Pattern{}(index);
    if constexpr (std::is_same_v<T, triple>) {
      return {key, key, key};
    } else if constexpr (std::is_same_v<T, std::uint64_t>) {
      return key * std::uint64_t{0x100000001};
    } else {
      return static_cast<T>(key);
    }
  }
};

struct wide_digest_term {
  constexpr auto operator()(auto value, std::uint64_t index) const {
    return digest_term{}(static_cast<std::uint64_t>(key_of(value)), index);
  }
};

template <class T>
std::uint64_t digest(const T* values, std::size_t n) {
  using wide = std::uint64_t;
  return thrust::inner_product(thrust::device, values, values + n, thrust::counting_iterator<wide>(0), wide{0},
                               cuda::std::plus<wide>{}, typed<wide_digest_term, wide, T, wide>{});
}

inline void finish(trial& t, cudaError_t status) {
  if (status == cudaSuccess) status = cudaStreamSynchronize(nullptr);
  if (status != cudaSuccess) t.fail(cudaGetErrorString(status));
}

/// Keeps the blocks that Thrust gives back, for its next call.
class caching_allocator {
 public:
  using value_type = char;

  char* allocate(std::ptrdiff_t bytes) {
    if (auto kept = spare_.extract(bytes)) return kept.mapped();
    return thrust::cuda::malloc<char>(bytes).get();
  }
  void deallocate(char* block, std::size_t bytes) { spare_.emplace(bytes, block); }

 private:
  std::multimap<std::size_t, char*> spare_;
};

/// Thrust's fastest policy.
inline auto without_waits() {
  static caching_allocator cache;
  return thrust::cuda::par_nosync(cache);
}

/// Times `call(scratch, bytes)`, which follows CUB's convention of first being asked for its size.
template <class Call>
void time_with_scratch(trial& t, Call call, const std::function<void()>& restore_inputs = [] {}) {
  std::size_t bytes = 0;
  finish(t, call(nullptr, bytes));
  thrust::device_vector<char> scratch(bytes);
  t.time([&] { finish(t, call(scratch.data().get(), bytes)); }, restore_inputs);
}

/// Elements laid out as the variant says.
template <class Variant, class T = typename Variant::type>
class column {
 public:
  explicit column(std::size_t size) : storage_(size + Variant::offset) {}

  template <class Pattern>
  column(std::size_t size, Pattern, std::uint32_t first_index = 0) : column(size) {
    const thrust::counting_iterator<std::uint32_t> first(first_index);
    thrust::transform(thrust::device, first, first + size, data(), element_from<T, Pattern>{});
  }

  T* data() { return storage_.data().get() + Variant::offset; }
  T front() const { return storage_[Variant::offset]; }

  auto input() {
    if constexpr (Variant::kind == input_kind::lazy) {
      return thrust::make_transform_iterator(data(), typed<halve, T, T>{});
    } else {
      return data();
    }
  }

  void copy_to(trial& t, T* to) {
    finish(t, cudaMemcpyAsync(to, data(), (storage_.size() - Variant::offset) * sizeof(T), cudaMemcpyDeviceToDevice));
  }

 private:
  thrust::device_vector<T> storage_;
};

/// An input with the two buffers that CUB's fastest form of radix sort alternates between.
template <class Variant, class T = typename Variant::type>
struct sortable {
  template <class Pattern>
  sortable(std::size_t size, Pattern pattern, std::uint32_t first_index = 0)
      : original(size, pattern, first_index), first(size), second(size), buffers(first.data(), second.data()) {}

  void reset(trial& t) { original.copy_to(t, buffers.Current()); }

  column<Variant, T> original, first, second;
  cub::DoubleBuffer<T> buffers;
};

struct doubled {
  constexpr auto operator()(auto x) const { return x + x; }
};

struct low_20_bits {
  constexpr auto operator()(auto index) const { return random_key{}(index) >> 12U; }
};

struct dividing {
  std::uint32_t total;
  __host__ __device__ std::uint32_t operator()(std::uint32_t count) const { return total / count; }
};

template <class Variant>
struct cases {
  using element = typename Variant::type;
  using elements = column<Variant>;
  using indices = column<Variant, std::uint32_t>;
  using pattern = typename Variant::pattern;
  using terms = typename Variant::terms;

  static int count(const trial& t) { return static_cast<int>(Variant::used(t.size())); }

  static void transform(trial& t) {
    elements in(t.size(), terms{}), out(t.size());
    using change =
        typed<std::conditional_t<std::is_same_v<element, triple>, doubled, scale_and_shift>, element, element>;
    t.time([&] { finish(t, cub::DeviceTransform::Transform(in.input(), out.data(), count(t), change{})); });
    t.record(digest(out.data(), count(t)));
  }

  static void reduce(trial& t) {
    elements in(t.size(), terms{}), sum(1);
    time_with_scratch(t, [&](void* scratch, std::size_t& bytes) {
      return cub::DeviceReduce::Sum(scratch, bytes, in.input(), sum.data(), count(t));
    });
    t.record(digest(sum.data(), 1));
  }

  static void inclusive_scan(trial& t) {
    elements in(t.size(), terms{}), out(t.size());
    time_with_scratch(t, [&](void* scratch, std::size_t& bytes) {
      return cub::DeviceScan::InclusiveSum(scratch, bytes, in.input(), out.data(), count(t));
    });
    t.record(digest(out.data(), count(t)));
  }

  static void copy_if(trial& t) {
    elements in(t.size(), pattern{}), out(t.size());
    indices kept(1);
    time_with_scratch(t, [&](void* scratch, std::size_t& bytes) {
      return cub::DeviceSelect::If(scratch, bytes, in.input(), out.data(), kept.data(), count(t),
                                   typed<on_keys<is_odd>, bool, element>{});
    });
    t.record(digest(out.data(), kept.front()));
  }

  static void reduce_by_key(trial& t) {
    indices keys(t.size(), runs_of_16{}), run_keys(t.size()), runs(1);
    elements values(t.size(), terms{}), sums(t.size());
    time_with_scratch(t, [&](void* scratch, std::size_t& bytes) {
      return cub::DeviceReduce::ReduceByKey(scratch, bytes, keys.input(), run_keys.data(), values.data(), sums.data(),
                                            runs.data(), cuda::std::plus<>{}, count(t));
    });
    t.record(digest(run_keys.data(), runs.front()));
    t.record(digest(sums.data(), runs.front()));
  }

  static void merge(trial& t) {
    const std::size_t half = t.size() / 2;
    const int used = static_cast<int>(Variant::used(half));
    elements first(half, pattern{}), second(half, pattern{}, half), out(t.size());
    thrust::sort(thrust::device, first.data(), first.data() + used);
    thrust::sort(thrust::device, second.data(), second.data() + used);
    time_with_scratch(t, [&](void* scratch, std::size_t& bytes) {
      return cub::DeviceMerge::MergeKeys(scratch, bytes, first.input(), used, second.input(), used, out.data());
    });
    t.record(digest(out.data(), 2 * used));
  }

  static void sort(trial& t) {
    sortable<Variant> work(t.size(), pattern{});
    time_with_scratch(
        t,
        [&](void* scratch, std::size_t& bytes) {
          return cub::DeviceRadixSort::SortKeys(scratch, bytes, work.buffers, count(t));
        },
        [&] { work.reset(t); });
    t.record(digest(work.buffers.Current(), count(t)));
  }

  static void sort_by_key(trial& t) {
    sortable<Variant> work(t.size(), pattern{});
    sortable<Variant, std::uint32_t> values(t.size(), own_index{});
    time_with_scratch(
        t,
        [&](void* scratch, std::size_t& bytes) {
          return cub::DeviceRadixSort::SortPairs(scratch, bytes, work.buffers, values.buffers, count(t));
        },
        [&] {
          work.reset(t);
          values.reset(t);
        });
    t.record(digest(work.buffers.Current(), count(t)));
    t.record(digest(values.buffers.Current(), count(t)));
  }

  static void sort_comparator(trial& t) {
    elements in(t.size(), pattern{}), work(t.size());
    time_with_scratch(
        t,
        [&](void* scratch, std::size_t& bytes) {
          return cub::DeviceMergeSort::SortKeys(scratch, bytes, work.data(), count(t),
                                                typed<on_keys<masked_less>, bool, element, element>{});
        },
        [&] { in.copy_to(t, work.data()); });
    t.record(digest(work.data(), count(t)));
  }

  /// Thrust as it is normally written: each call allocates its scratch, and reads its result back.
  static void chain(trial& t) {
    elements in(t.size(), low_20_bits{}), kept(t.size()), keys(t.size()), counts(t.size());
    element* counts_end = nullptr;
    t.time([&] {
      element* end =
          thrust::copy_if(thrust::device, in.data(), in.data() + t.size(), kept.data(), typed<is_odd, bool, element>{});
      thrust::sort(thrust::device, kept.data(), end);
      counts_end = thrust::reduce_by_key(thrust::device, kept.data(), end, thrust::constant_iterator<element>(1),
                                         keys.data(), counts.data())
                       .second;
      const element total = thrust::reduce(thrust::device, counts.data(), counts_end);
      thrust::transform(thrust::device, counts.data(), counts_end, counts.data(), dividing{total});
    });
    t.record(digest(counts.data(), counts_end - counts.data()));
  }
};

}  // namespace on_cub
}  // namespace perf
