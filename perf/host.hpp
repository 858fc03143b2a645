// The cases on the host, with or without an execution policy.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <ranges>
#include <utility>
#include <vector>

#include "harness.hpp"
#include "workload.hpp"

namespace perf {

template <class T = std::uint32_t>
std::vector<T> host_input(std::size_t n, auto pattern, std::size_t first_index = 0) {
  std::vector<T> values(n);
  for (std::size_t i = 0; i < n; ++i) values[i] = static_cast<T>(pattern(static_cast<std::uint32_t>(first_index + i)));
  return values;
}

std::uint64_t host_digest(const std::ranges::range auto& values) {
  std::uint64_t sum = 0;
  std::uint64_t index = 0;
  for (const auto value : values) sum += digest_term{}(static_cast<std::uint64_t>(value), index++);
  return sum;
}

template <const auto&... Policy>
struct host_cases {
  using keys = std::vector<std::uint32_t>;

  static void transform(trial& t) {
    const keys in = host_input(t.size(), random_key{});
    keys out(t.size());
    t.time([&] { std::transform(Policy..., in.begin(), in.end(), out.begin(), scale_and_shift{}); });
    t.record(host_digest(out));
  }

  static void reduce(trial& t) {
    const keys in = host_input(t.size(), random_key{});
    std::uint32_t sum = 0;
    t.time([&] { sum = std::reduce(Policy..., in.begin(), in.end()); });
    t.record(host_digest(keys{sum}));
  }

  static void inclusive_scan(trial& t) {
    const keys in = host_input(t.size(), random_key{});
    keys out(t.size());
    t.time([&] { std::inclusive_scan(Policy..., in.begin(), in.end(), out.begin()); });
    t.record(host_digest(out));
  }

  static void copy_if(trial& t) {
    const keys in = host_input(t.size(), random_key{});
    keys out(t.size());
    auto end = out.begin();
    t.time([&] { end = std::copy_if(Policy..., in.begin(), in.end(), out.begin(), is_odd{}); });
    out.erase(end, out.end());
    t.record(host_digest(out));
  }

  static void merge(trial& t) {
    keys a = host_input(t.size() / 2, random_key{});
    keys b = host_input(t.size() / 2, random_key{}, a.size());
    keys out(t.size());
    std::sort(Policy..., a.begin(), a.end());
    std::sort(Policy..., b.begin(), b.end());
    t.time([&] { std::merge(Policy..., a.begin(), a.end(), b.begin(), b.end(), out.begin()); });
    t.record(host_digest(out));
  }

  template <class Order>
  static void sort(trial& t) {
    const keys in = host_input(t.size(), random_key{});
    keys work;
    t.time([&] { std::sort(Policy..., work.begin(), work.end(), Order{}); }, [&] { work = in; });
    t.record(host_digest(work));
  }

  // `std` has no sort by key; an array of pairs is its fastest form of one.
  static void sort_by_key(trial& t) {
    using pair = std::pair<std::uint32_t, std::uint32_t>;
    const auto in = host_input<pair>(t.size(), [](std::uint32_t i) { return pair(random_key{}(i), i); });
    const auto by_key = [](const pair& a, const pair& b) { return a.first < b.first; };
    std::vector<pair> work;
    t.time([&] { std::sort(Policy..., work.begin(), work.end(), by_key); }, [&] { work = in; });
    keys half(work.size());
    for (const auto member : {&pair::first, &pair::second}) {
      std::ranges::transform(work, half.begin(), member);
      t.record(host_digest(half));
    }
  }

  static std::vector<benchmark_case> all() {
    return {{"transform", transform},
            {"reduce", reduce},
            {"inclusive_scan", inclusive_scan},
            {"copy_if", copy_if},
            {"merge", merge},
            {"sort", sort<std::less<>>},
            {"sort_by_key", sort_by_key},
            {"sort_comparator", sort<masked_less>}};
  }
};

}  // namespace perf
