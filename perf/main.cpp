// Times every case of every peer in one process, checks that their results agree, and prints a table of ratios.
// A benchmark is named CASE/LOG2_SIZE/PEER, for --benchmark_filter. --sweep runs many more sizes, for the plots.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <list>
#include <map>
#include <string>
#include <vector>

#include "harness.hpp"

namespace perf {
namespace {

constexpr int largest_log2_size_on_cpu = 24;

/// A case at one size, with the trial of each peer that ran it.
struct row {
  std::string name;
  int log2_size;
  std::map<std::string, trial> trials;

  std::size_t size() const { return std::size_t{1} << log2_size; }
  double seconds(const peer& who) const { return trials.contains(who.name) ? trials.at(who.name).seconds() : 0; }
};

/// Volley comes first.
std::vector<peer> available_peers() {
  std::vector<peer> peers{volley_peer()};
#ifdef HAVE_CUB
  if (peers.front().on_gpu) peers.push_back(cub_peer());
#endif
#ifdef HAVE_COMPUTE
  peers.push_back(compute_peer());
#endif
#ifdef HAVE_TBB
  peers.push_back(tbb_peer());
#endif
#ifdef HAVE_HIGHWAY
  peers.push_back(highway_peer());
#endif
  return peers;
}

const benchmark_case* find_case(const peer& who, const std::string& name) {
  const auto found = std::ranges::find(who.cases, name, &benchmark_case::name);
  return found == who.cases.end() ? nullptr : &*found;
}

void register_benchmark(row& where, const peer& who) {
  const benchmark_case* what = find_case(who, where.name);
  if (!what) return;
  if (!who.on_gpu && where.log2_size > std::max(largest_log2_size_on_cpu, what->log2_sizes.front())) return;
  const auto run = [&where, &who, what](benchmark::State& state) {
    trial outcome(where.size(), true);
    what->run(outcome);
    // The trial has taken its own samples; the one iteration reports their median.
    for ([[maybe_unused]] auto iteration : state) state.SetIterationTime(outcome.seconds());
    state.SetItemsProcessed(static_cast<std::int64_t>(where.size()));
    if (!outcome.failure().empty()) state.SkipWithError(outcome.failure().c_str());
    where.trials.insert_or_assign(who.name, outcome);
  };
  const std::string name = where.name + '/' + std::to_string(where.log2_size) + '/' + who.name;
  benchmark::RegisterBenchmark(name.c_str(), run)->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);
}

struct verdict {
  bool good;
  std::string text;
};

verdict verify(const row& results) {
  for (const auto& [name, outcome] : results.trials) {
    if (!outcome.failure().empty()) return {false, "FAILED in " + name + ": " + outcome.failure()};
  }
  const auto& digests = results.trials.begin()->second.digests();
  if (digests.empty()) return {true, "checks itself"};
  if (results.trials.size() > 1) {
    const bool agree =
        std::ranges::all_of(results.trials, [&](auto& each) { return each.second.digests() == digests; });
    return {agree, agree ? "peers agree" : "PEERS DIFFER"};
  }
  const peer reference = reference_peer();
  const benchmark_case* what = find_case(reference, results.name);
  if (!what || results.log2_size > largest_log2_size_on_cpu) return {true, "NOT VERIFIED: run it beside a peer"};
  trial expected(results.size(), false);
  what->run(expected);
  return expected.digests() == digests ? verdict{true, "equals std"} : verdict{false, "DIFFERS FROM std"};
}

void print_cell(double value, int width, int decimals) {
  if (value > 0) {
    std::printf(" %*.*f", width, decimals, value);
  } else {
    std::printf(" %*s", width, "-");
  }
}

void print_shares(const std::list<row>& rows, const peer& volley) {
  for (const row& part : rows) {
    const std::string& name = find_case(volley, part.name)->share_of;
    const auto whole = std::ranges::find(rows, name, &row::name);
    if (whole == rows.end() || whole->seconds(volley) == 0) continue;
    std::printf("volley: %s takes %.1f%% of the time of %s\n", part.name.c_str(),
                100 * part.seconds(volley) / whole->seconds(volley), name.c_str());
  }
}

/// Gives whether every result was good.
bool print_table(const std::list<row>& rows, const std::vector<peer>& peers) {
  std::printf("\nMedian milliseconds from call to finish. A ratio above 1 means that Volley is faster.\n");
  for (const peer& who : peers) std::printf("%s: %s\n", who.name.c_str(), who.device.c_str());
  std::printf("\n%-26s %4s %10s", "case", "size", "volley");
  for (std::size_t i = 1; i < peers.size(); ++i) std::printf(" %10s %6s", peers[i].name.c_str(), "ratio");
  std::printf("\n");

  bool good = true;
  std::vector<double> log_sums(peers.size());
  std::vector<int> ratios(peers.size());
  for (const row& results : rows) {
    const double ours = results.seconds(peers.front());
    std::printf("%-26s 2^%d", results.name.c_str(), results.log2_size);
    print_cell(ours * 1e3, 10, 3);
    for (std::size_t i = 1; i < peers.size(); ++i) {
      const double theirs = results.seconds(peers[i]);
      const double ratio = ours > 0 ? theirs / ours : 0;
      print_cell(theirs * 1e3, 10, 3);
      print_cell(ratio, 6, 2);
      if (ratio > 0) {
        log_sums[i] += std::log(ratio);
        ++ratios[i];
      }
    }
    const verdict checked = verify(results);
    std::printf("  %s\n", checked.text.c_str());
    good = good && checked.good;
  }
  std::printf("%-42s", "geometric mean");
  for (std::size_t i = 1; i < peers.size(); ++i) print_cell(ratios[i] ? std::exp(log_sums[i] / ratios[i]) : 0, 17, 2);
  std::printf("\n");
  print_shares(rows, peers.front());
  return good;
}

}  // namespace
}  // namespace perf

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  const bool sweeps = argc == 2 && std::string(argv[1]) == "--sweep";
  if (!sweeps && benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;

  const std::vector<perf::peer> peers = perf::available_peers();
  for (const perf::peer& who : peers) benchmark::AddCustomContext(who.name, who.device);
  std::list<perf::row> rows;
  for (const perf::benchmark_case& what : peers.front().cases) {
    for (const int log2_size : sweeps ? std::vector{12, 16, 18, 20, 22, 24, 26, 28} : what.log2_sizes) {
      rows.push_back({what.name, log2_size, {}});
      for (const perf::peer& who : peers) perf::register_benchmark(rows.back(), who);
    }
  }
  const std::size_t matched = benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();

  std::erase_if(rows, [](const perf::row& results) { return results.trials.empty(); });
  return matched > 0 && (rows.empty() || perf::print_table(rows, peers)) ? 0 : 1;
}
