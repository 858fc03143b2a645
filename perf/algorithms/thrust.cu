// Thrust's side of the cases, at its best: its scratch comes from a cache, and it waits only for what it must read.
#include <thrust/adjacent_difference.h>
#include <thrust/binary_search.h>
#include <thrust/count.h>
#include <thrust/equal.h>
#include <thrust/extrema.h>
#include <thrust/find.h>
#include <thrust/gather.h>
#include <thrust/generate.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/logical.h>
#include <thrust/merge.h>
#include <thrust/mismatch.h>
#include <thrust/partition.h>
#include <thrust/random.h>
#include <thrust/remove.h>
#include <thrust/replace.h>
#include <thrust/reverse.h>
#include <thrust/scatter.h>
#include <thrust/sequence.h>
#include <thrust/set_operations.h>
#include <thrust/shuffle.h>
#include <thrust/swap.h>
#include <thrust/tabulate.h>
#include <thrust/transform_reduce.h>
#include <thrust/transform_scan.h>
#include <thrust/unique.h>

#include "../cub_cases.cuh"

#define RUN(name, ...) settle([&] { return lib::name(on_cub::without_waits(), __VA_ARGS__); })

namespace perf {
namespace {

using key = std::uint32_t;
using keys = thrust::device_vector<key>;
using place = const keys::iterator&;
using on_cub::typed;
using thrust::placeholders::_1;

namespace lib {

using namespace thrust;

void iota(const auto& policy, place first, place last, key start) { thrust::sequence(policy, first, last, start); }

/// Thrust has none of its own.
auto adjacent_find(const auto& policy, place first, place last) {
  const keys::iterator found =
      thrust::mismatch(policy, first, last - 1, first + 1, ::cuda::std::not_equal_to<>{}).first;
  return found == last - 1 ? last : found;
}

}  // namespace lib

constexpr int log2_size = 26;
trial* running = nullptr;

void begin_case(trial& t) { running = &t; }

auto settle(auto call) {
  if constexpr (std::is_void_v<decltype(call())>) {
    call();
    on_cub::finish(*running, cudaSuccess);
  } else {
    auto result = call();
    on_cub::finish(*running, cudaSuccess);
    return result;
  }
}

keys upload(const std::vector<key>& values) { return {values.begin(), values.end()}; }
key element_at(place at) { return *at; }
std::uint64_t digest(place first, place last) { return on_cub::digest(raw_pointer_cast(&*first), last - first); }

struct give_seven {
  __device__ key operator()() const { return 7; }
};

struct mark {
  key* marks;
  __device__ void operator()(key x) const { marks[x] = 1; }
};

auto odd() { return typed<is_odd, bool, key>{}; }
auto scaled() { return typed<scale_and_shift, key, key>{}; }
auto by_mask() { return typed<less_by_function, bool, key, key>{}; }
auto seven() { return give_seven{}; }
auto marking(keys& marks) { return mark{marks.data().get()}; }

thrust::default_random_engine& engine() {
  static thrust::default_random_engine instance;
  return instance;
}

key sum(place first, place last) { return RUN(reduce, first, last); }
key scaled_sum(place first, place last) {
  return RUN(transform_reduce, first, last, scaled(), 0U, cuda::std::plus<>{});
}
void scaled_indices(place first, place last) { RUN(tabulate, first, last, scaled()); }
key last_on_host(place first, place last) { return thrust::host_vector<key>(first, last).back(); }

/// As whoever knows Thrust would write it.
void sort_by_member(place first, place last, place second) { RUN(sort_by_key, first, last, second); }

void sort_pairs(place first, place last, place second) {
  const auto both = thrust::make_zip_iterator(first, second);
  RUN(sort, both, both + (last - first));
}

keys::iterator sorted_positions(place first, place last, place out, place spare) {
  const keys::iterator end = thrust::copy(on_cub::without_waits(), first, last, spare);
  thrust::sequence(on_cub::without_waits(), out, out + (last - first));
  RUN(sort_by_key, spare, end, out);
  return out + (last - first);
}

keys::iterator scaled_sums(place first, place last, place out) {
  return RUN(transform_inclusive_scan, first, last, out, scaled(), cuda::std::plus<>{});
}

keys::iterator scaled_sums_before(place first, place last, place out) {
  return RUN(transform_exclusive_scan, first, last, out, scaled(), 7U, cuda::std::plus<>{});
}

}  // namespace
}  // namespace perf

#include "thrust_cases.hpp"

perf::peer perf::cub_peer() {
  peer made = on_cub::make_peer(all_cases(true));
  made.name = "thrust";
  return made;
}
