// What a shortage of device memory costs: calls with little to spare, and host ranges streamed under a limit.
// Every case checks its result. plot_spare.py draws the `spare/` cases.
#include <CL/cl.h>
#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <limits>
#include <numeric>
#include <span>
#include <string>
#include <thread>
#include <type_traits>
#include <vector>
#include <volley/volley.hpp>

#include "harness.hpp"
#include "workload.hpp"

namespace perf {
namespace {

namespace vl = volley;
using key = std::uint32_t;
using keys = vl::vector<key>;

constexpr std::size_t mebibyte = std::size_t{1} << 20;
constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

bool on_gpu() { return vl::default_device().is_gpu(); }
std::size_t resident_keys() { return std::size_t{1} << (on_gpu() ? 28 : 22); }
std::size_t streamed_bytes() { return on_gpu() ? 8192 * mebibyte : 256 * mebibyte; }
vl::context context() { return vl::default_queue().context(); }

bool failed = false;

void require(bool holds, const std::string& otherwise) {
  if (!holds) std::cerr << "shortage: " << otherwise << '\n';
  failed = failed || !holds;
}

template <class T>
vl::call_report finished(const vl::future<T>& call) {
  const vl::result<void> outcome = call.wait();
  require(outcome.has_value(), outcome ? "" : outcome.error().message());
  return call.report();
}

void time_calls(benchmark::State& state, const std::function<void()>& call, const std::function<void()>& restore) {
  trial run(0, true);
  run.time(call, restore);
  for ([[maybe_unused]] auto once : state) state.SetIterationTime(run.seconds());
}

// ---- Data on the device ----

struct workspace {
  keys data{resident_keys(), vl::uninitialized};
  keys values{resident_keys(), vl::uninitialized};

  void restore() {
    vl::iota(values, key{0});
    finished(vl::transform(values, data, random_key{}));
  }

  [[nodiscard]] std::uint64_t digest() {
    const auto term = [](auto entry) {
      return digest_term{}(vl::cast<std::uint64_t>(vl::get<0>(entry)) << 32U | vl::get<1>(entry), vl::get<2>(entry));
    };
    const auto positions = vl::views::iota(std::uint64_t{0}, std::uint64_t{data.size()});
    return vl::reduce(vl::views::transform(vl::views::zip(data, values, positions), term)).get().value();
  }
};

struct resident_case {
  const char* name;
  vl::call_report (*call)(workspace&);
};

constexpr resident_case resident_cases[] = {
    {"sort", [](workspace& w) { return finished(vl::sort(w.data)); }},
    {"stable_sort_by_key", [](workspace& w) { return finished(vl::stable_sort_by_key(w.data, w.values)); }},
    {"inclusive_scan in place", [](workspace& w) { return finished(vl::inclusive_scan(w.data, w.data)); }},
    {"copy_if in place", [](workspace& w) { return finished(vl::copy_if(w.data, w.data, is_odd{})); }},
    {"shift by one", [](workspace& w) { return finished(vl::copy(w.data.begin() + 1, w.data.end(), w.data)); }},
};

/// Times a case while `make_short` is in force, and compares its result with that of a call that has all it wants.
void time_short(benchmark::State& state, const resident_case& job, const std::function<void()>& make_short,
                const std::function<void()>& relieve) {
  workspace space;
  space.restore();
  job.call(space);
  const std::uint64_t expected = space.digest();
  make_short();
  vl::call_report report;
  time_calls(state, [&] { report = job.call(space); }, [&] { space.restore(); });
  relieve();
  require(space.digest() == expected, std::string(job.name) + " gave another result: " + report.strategy);
  state.counters["scratch_bytes"] = static_cast<double>(report.scratch_bytes);
  state.SetLabel(report.strategy);
}

void with_limit(benchmark::State& state, const resident_case& job, std::size_t spare) {
  time_short(
      state, job, [&] { context().set_memory_limit(context().memory_stats().in_use + spare); },
      [] { context().set_memory_limit(no_limit); });
  state.counters["spare_bytes"] = static_cast<double>(spare);
  state.counters["input_bytes"] = static_cast<double>(resident_keys() * sizeof(key));
}

void free_idle_blocks(const vl::context& owner) {
  owner.set_memory_limit(0);
  owner.set_memory_limit(no_limit);
  std::this_thread::sleep_for(std::chrono::milliseconds(300));  // A library thread releases them.
}

/// The library is told nothing: a second context takes all that the card has, but for a twentieth of the keys' size.
void on_full_card(benchmark::State& state) {
  using block = vl::vector<std::uint8_t>;
  const vl::command_queue rival{vl::context(vl::default_device())};
  std::vector<block> hoard;
  const auto fill_card = [&] {
    free_idle_blocks(context());
    {
      const block reserve(resident_keys() * sizeof(key) / 20, vl::uninitialized, rival);
      for (std::size_t bytes = 8192 * mebibyte; bytes >= mebibyte;) {
        if (!hoard.emplace_back(bytes, vl::uninitialized, rival).error()) continue;
        hoard.pop_back();
        bytes /= 2;
      }
    }
    free_idle_blocks(rival.context());
    state.counters["rival_bytes"] = static_cast<double>(rival.context().memory_stats().in_use);
  };
  time_short(state, resident_cases[0], fill_card, [&] {
    hoard.clear();
    free_idle_blocks(rival.context());
  });
}

// ---- Data on the host ----

template <class Range>
struct host_ranges {
  /// Pageable ranges are smaller, since they are slower.
  static std::size_t bytes() { return streamed_bytes() / (std::is_same_v<Range, std::vector<key>> ? 4 : 1); }

  Range in = Range(bytes() / sizeof(key));
  Range out = Range(in.size());

  static host_ranges& get() {
    static host_ranges only;
    return only;
  }

 private:
  host_ranges() { std::iota(in.data(), in.data() + in.size(), key{0}); }
};

void count_bytes_each_way(benchmark::State& state, std::size_t bytes) {
  state.counters["bytes_each_way"] = benchmark::Counter(static_cast<double>(bytes), benchmark::Counter::kIsRate);
}

/// The driver alone: an upload and a download side by side, on a queue each.
template <class Range>
void bare_transfers(benchmark::State& state) {
  auto& host = host_ranges<Range>::get();
  const std::size_t piece = streamed_bytes() / 32;
  const vl::command_queue up(context());
  const vl::command_queue down(context());
  const keys target(piece / sizeof(key), up);
  const keys source(piece / sizeof(key), down);
  const auto both_ways = [&] {
    cl_int status = CL_SUCCESS;
    for (std::size_t at = 0; at < host.in.size(); at += target.size()) {
      status |=
          clEnqueueWriteBuffer(up.native(), target.native(), CL_FALSE, 0, piece, &host.in[at], 0, nullptr, nullptr);
      status |=
          clEnqueueReadBuffer(down.native(), source.native(), CL_FALSE, 0, piece, &host.out[at], 0, nullptr, nullptr);
      status |= clFlush(up.native()) | clFlush(down.native());
    }
    require(up.finish() && down.finish() && status == CL_SUCCESS, "a bare transfer failed");
  };
  time_calls(state, both_ways, [] {});
  count_bytes_each_way(state, host.bytes());
}

template <class Range>
void streamed_transform(benchmark::State& state) {
  auto& host = host_ranges<Range>::get();
  context().set_memory_limit(streamed_bytes() / 16);
  time_calls(
      state, [&] { state.SetLabel(finished(vl::transform(host.in, host.out, scale_and_shift{})).strategy); }, [] {});
  context().set_memory_limit(no_limit);
  require(std::ranges::equal(std::span(host.in.data(), host.in.size()), std::span(host.out.data(), host.out.size()), {},
                             scale_and_shift{}),
          "the streamed transform is wrong");
  count_bytes_each_way(state, host.bytes());
}

void streamed_sort(benchmark::State& state) {
  std::vector<key> data(streamed_bytes() / 8 / sizeof(key));
  const auto sum = [&] { return std::accumulate(data.begin(), data.end(), std::uint64_t{0}); };
  const auto shuffle = [&] {
    finished(vl::transform(vl::views::iota(key{0}, static_cast<key>(data.size())), data, random_key{}));
  };
  shuffle();
  const std::uint64_t expected = sum();
  context().set_memory_limit(streamed_bytes() / 32);
  time_calls(state, [&] { state.SetLabel(finished(vl::sort(data)).strategy); }, shuffle);
  context().set_memory_limit(no_limit);
  require(std::ranges::is_sorted(data) && sum() == expected, "the streamed sort is wrong");
  state.counters["keys"] = static_cast<double>(data.size());
}

template <class... Arguments>
void add(const std::string& name, Arguments... arguments) {
  benchmark::RegisterBenchmark(name.c_str(), arguments...)
      ->Iterations(1)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

void add_cases() {
  const std::size_t bytes = resident_keys() * sizeof(key);
  for (const resident_case& job : resident_cases) {
    for (const std::size_t spare :
         {bytes * 5, bytes * 5 / 4, bytes / 3, bytes / 10, bytes / 20, bytes / 100, bytes / 1024})
      add("spare/" + std::string(job.name) + "/" + std::to_string(spare), with_limit, job, spare);
  }
  // A CPU's memory is the host's, and cannot be filled safely.
  if (on_gpu()) add("full_card/sort", on_full_card);
  add("stream/pinned/driver", bare_transfers<vl::pinned_vector<key>>);
  add("stream/pinned/transform", streamed_transform<vl::pinned_vector<key>>);
  add("stream/pageable/transform", streamed_transform<std::vector<key>>);
  add("stream/pageable/driver", bare_transfers<std::vector<key>>);
  add("stream/pageable/sort", streamed_sort);
}

}  // namespace
}  // namespace perf

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  const volley::command_queue queue = volley::default_queue();
  if (queue.error()) {
    std::cerr << "shortage: " << queue.error().message() << '\n';
    return EXIT_FAILURE;
  }
  benchmark::AddCustomContext("device", queue.device().name());
  perf::add_cases();
  const std::size_t matched = benchmark::RunSpecifiedBenchmarks();
  return matched == 0 || perf::failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
