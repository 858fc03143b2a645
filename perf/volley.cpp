// Volley, through its public API. This list of cases decides which ones run, and in what order.
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <volley/volley.hpp>

#include "device.hpp"
#include "harness.hpp"
#include "workload.hpp"

namespace perf {
namespace {

namespace vl = volley;
using keys = vl::vector<std::uint32_t>;

const vl::command_queue& queue() {
  static const vl::command_queue instance = vl::default_queue();
  return instance;
}

keys output(std::size_t n) { return {n, vl::uninitialized, queue()}; }

keys input(std::size_t n, auto pattern, std::size_t first_index = 0) {
  keys values = output(n);
  const auto first = static_cast<std::uint32_t>(first_index);
  vl::transform(vl::views::iota(first, static_cast<std::uint32_t>(first + n)), values, pattern, queue());
  return values;
}

void finish(trial& t, const auto& call) {
  if (const auto outcome = call.wait(); !outcome) t.fail(outcome.error().message());
}

/// Times `call`, which gives a future, and returns the last one. The time of a fallback would mislead, so it fails.
auto time_call(trial& t, auto call, const std::function<void()>& restore = [] {}) {
  t.time([&] { finish(t, call()); }, restore);
  restore();
  auto last = call();
  if (last.wait() && last.report().fell_back) t.fail("fell back to " + last.report().strategy);
  return last;
}

void record_value(trial& t, const auto& value) {
  const auto outcome = value.get();
  outcome ? t.record(*outcome) : t.fail(outcome.error().message());
}

void record(trial& t, keys& values, const auto& end) {
  const auto indices = vl::views::iota(std::uint64_t{0}, std::uint64_t{values.size()});
  const auto term = [](auto value, auto index) { return digest_term{}(vl::cast<std::uint64_t>(value), index); };
  record_value(
      t, vl::transform_reduce(values.begin(), end, indices.begin(), std::uint64_t{0}, std::plus<>{}, term, queue()));
}

void transform(trial& t) {
  const keys in = input(t.size(), random_key{});
  keys out = output(t.size());
  time_call(t, [&] { return vl::transform(in, out, scale_and_shift{}, queue()); });
  record(t, out, out.end());
}

void reduce(trial& t) {
  const keys in = input(t.size(), random_key{});
  record_value(t, time_call(t, [&] { return vl::reduce(in, queue()); }));
}

void inclusive_scan(trial& t) {
  const keys in = input(t.size(), random_key{});
  keys out = output(t.size());
  time_call(t, [&] { return vl::inclusive_scan(in, out, queue()); });
  record(t, out, out.end());
}

void copy_if(trial& t) {
  const keys in = input(t.size(), random_key{});
  keys out = output(t.size());
  record(t, out, time_call(t, [&] { return vl::copy_if(in, out, is_odd{}, queue()); }));
}

void reduce_by_key(trial& t) {
  const keys in = input(t.size(), runs_of_16{});
  const keys values = input(t.size(), random_key{});
  keys run_keys = output(t.size());
  keys sums = output(t.size());
  const auto ends = time_call(t, [&] { return vl::reduce_by_key(in, values, run_keys, sums, queue()); });
  record(t, run_keys, vl::get<0>(ends));
  record(t, sums, vl::get<1>(ends));
}

void merge(trial& t) {
  keys a = input(t.size() / 2, random_key{});
  keys b = input(t.size() / 2, random_key{}, t.size() / 2);
  keys out = output(t.size());
  vl::sort(a, queue());
  vl::sort(b, queue());
  time_call(t, [&] { return vl::merge(a, b, out, queue()); });
  record(t, out, out.end());
}

template <class... Order>
void sort(trial& t) {
  const keys in = input(t.size(), random_key{});
  keys work = output(t.size());
  time_call(t, [&] { return vl::sort(work, Order{}..., queue()); }, [&] { finish(t, vl::copy(in, work, queue())); });
  record(t, work, work.end());
}

void sort_by_key(trial& t) {
  const keys in = input(t.size(), random_key{});
  const keys indices = input(t.size(), own_index{});
  keys work = output(t.size());
  keys values = output(t.size());
  const auto restore = [&] {
    finish(t, vl::copy(in, work, queue()));
    finish(t, vl::copy(indices, values, queue()));
  };
  time_call(t, [&] { return vl::sort_by_key(work, values, queue()); }, restore);
  record(t, work, work.end());
  record(t, values, values.end());
}

}  // namespace

cl_device_id opencl_device() { return queue().device().native(); }

bool opencl_device_is_gpu() { return queue().device().is_gpu(); }

peer volley_peer() {
  if (queue().error()) {
    std::cerr << queue().error().message() << '\n';
    std::exit(EXIT_FAILURE);
  }
  return {"volley",
          queue().device().name(),
          opencl_device_is_gpu(),
          {{"transform", transform},
           {"reduce", reduce},
           {"inclusive_scan", inclusive_scan},
           {"copy_if", copy_if},
           {"reduce_by_key", reduce_by_key},
           {"merge", merge},
           {"sort", sort<>},
           {"sort_by_key", sort_by_key},
           {"sort_comparator", sort<masked_less>}}};
}

}  // namespace perf
