// The calls that chains are made of, each beside what `std` makes of the same operands.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <iterator>
#include <numeric>
#include <variant>
#include <vector>
#include <volley/volley.hpp>

namespace volley::test {

using word = std::uint32_t;
using words = std::vector<word>;
using pending_place = future<iterator<word>>;

/// What a call does with a range.
enum class use : std::uint8_t {
  read,           ///< All of it.
  read_beside,    ///< As many elements as the first range has.
  change,         ///< Reads and writes all of it.
  change_beside,  ///< Both of those.
  overwrite,      ///< All of it, without reading it.
  output,         ///< Writes a number of elements that follows from the sizes.
  open_output,    ///< Writes a number of elements that depends on the data.
};

struct device_operands {
  std::vector<range<word>> r;
  expr<word> k;   ///< A value, which may be pending.
  std::size_t n;  ///< Up to the size of the first range.
  command_queue q;

  [[nodiscard]] iterator<word> middle() const { return r[0].begin() + static_cast<std::ptrdiff_t>(n); }
};

/// Outputs start empty. A changed range may be cut short, which leaves the rest unspecified.
struct host_operands {
  std::vector<words> r;
  word k;
  std::size_t n;
  bool out_of_range = false;

  [[nodiscard]] words::iterator middle() { return r[0].begin() + static_cast<std::ptrdiff_t>(n); }
  [[nodiscard]] std::size_t index(words::iterator at) { return static_cast<std::size_t>(at - r[0].begin()); }
  std::size_t cut(words::iterator end) {
    r[0].erase(end, r[0].end());
    return r[0].size();
  }
  [[nodiscard]] auto out() { return std::back_inserter(r.back()); }
  /// For a call that gives the end of its last range.
  [[nodiscard]] std::size_t end(const auto& /*done*/) const { return r.back().size(); }
};

using any_future = std::variant<future<void>, future<word>, future<std::size_t>, pending_place, future<words>>;

struct operation {
  const char* name;
  std::vector<use> uses;
  any_future (*on_device)(device_operands&);
  /// Gives the call's number or position, if it has one. A position is in the last range.
  std::size_t (*on_host)(host_operands&);
  bool needs_order = false;      ///< What it reads must be sorted.
  bool refuses_overlap = false;  ///< Of its output and an input.
};

inline std::size_t sort_pairs_on_host(host_operands& h) {
  std::vector<std::pair<word, word>> pairs;
  for (std::size_t i = 0; i < h.r[0].size(); ++i) pairs.emplace_back(h.r[0][i], h.r[1][i]);
  std::ranges::stable_sort(pairs, {}, &std::pair<word, word>::first);
  for (std::size_t i = 0; i < pairs.size(); ++i) std::tie(h.r[0][i], h.r[1][i]) = pairs[i];
  return 0;
}

inline std::size_t sum_runs_on_host(host_operands& h) {
  for (std::size_t i = 0; i < h.r[0].size(); ++i) {
    if (i == 0 || h.r[0][i] != h.r[0][i - 1]) {
      h.r[2].push_back(h.r[0][i]);
      h.r[3].push_back(0);
    }
    h.r[3].back() += h.r[1][i];
  }
  return h.r[3].size();
}

inline std::size_t scan_runs_on_host(host_operands& h) {
  for (std::size_t i = 0; i < h.r[0].size(); ++i)
    h.r[2].push_back(h.r[1][i] + (i > 0 && h.r[0][i] == h.r[0][i - 1] ? h.r[2].back() : 0));
  return h.r[2].size();
}

inline std::size_t gather_on_host(host_operands& h) {
  for (const word each : h.r[0]) {
    const std::size_t index = each % (h.n + 1);
    h.out_of_range = h.out_of_range || index >= h.r[1].size();
    h.r[2].push_back(index < h.r[1].size() ? h.r[1][index] : 0);
  }
  return h.r[2].size();
}

/// Mostly few enough to be selected rather than sorted.
inline std::size_t least_of(std::size_t n) { return (n + 31) / 32; }

// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEVICE(...) [](device_operands& d) -> any_future { return __VA_ARGS__; }
#define HOST(...) []([[maybe_unused]] host_operands& h) -> std::size_t { return __VA_ARGS__; }
#define ALL(index) h.r[index].begin(), h.r[index].end()
// NOLINTEND(bugprone-macro-parentheses)

inline const operation sorting{"sort", {use::change}, DEVICE(sort(d.r[0], d.q)), HOST(std::sort(ALL(0)), 0)};
inline const operation copying{
    "copy", {use::read, use::output}, DEVICE(copy(d.r[0], d.r[1], d.q)), HOST(h.end(h.r[1] = h.r[0]))};
inline const operation downloading{"to_host", {use::read}, DEVICE(to_host(d.r[0], d.q)), HOST(0)};

inline const std::vector<operation>& operations() {
  static constexpr auto by_low_bits = [](auto a, auto b) { return (a & 7U) < (b & 7U); };
  static constexpr auto is_odd = [](auto x) { return (x & 1U) != 0U; };
  static const std::vector<operation> all{
      sorting,
      copying,
      downloading,
      {"fill", {use::overwrite}, DEVICE(fill(d.r[0], d.k, d.q)), HOST(std::fill(ALL(0), h.k), 0)},
      {"iota", {use::overwrite}, DEVICE(iota(d.r[0], d.k, d.q)), HOST(std::iota(ALL(0), h.k), 0)},
      {"reduce", {use::read}, DEVICE(reduce(d.r[0], d.k, d.q)), HOST(std::accumulate(ALL(0), h.k))},
      {"count_if", {use::read}, DEVICE(count_if(d.r[0], is_odd, d.q)), HOST(std::count_if(ALL(0), is_odd))},
      {"find", {use::read}, DEVICE(find(d.r[0], d.k, d.q)), HOST(h.index(std::find(ALL(0), h.k)))},
      {"max_element", {use::read}, DEVICE(max_element(d.r[0], d.q)), HOST(h.index(std::max_element(ALL(0))))},
      {"lower_bound",
       {use::read},
       DEVICE(lower_bound(d.r[0], d.k, d.q)),
       HOST(h.index(std::lower_bound(ALL(0), h.k))),
       true},
      {"transform",
       {use::read, use::output},
       DEVICE(transform(d.r[0], d.r[1], _1 + d.k, d.q)),
       HOST(h.end(std::transform(ALL(0), h.out(), [&](word x) { return x + h.k; })))},
      {"transform of two",
       {use::read, use::read_beside, use::output},
       DEVICE(transform(d.r[0], d.r[1], d.r[2], _1 ^ _2, d.q)),
       HOST(h.end(std::transform(ALL(0), h.r[1].begin(), h.out(), std::bit_xor<>{})))},
      {"gather",
       {use::read, use::read, use::output},
       DEVICE(gather(views::transform(d.r[0], _1 % (d.n + 1)), d.r[1], d.r[2], d.q)),
       gather_on_host},
      {"inclusive_scan",
       {use::read, use::output},
       DEVICE(inclusive_scan(d.r[0], d.r[1], d.q)),
       HOST(h.end(std::inclusive_scan(ALL(0), h.out())))},
      {"exclusive_scan",
       {use::read, use::output},
       DEVICE(exclusive_scan(d.r[0], d.r[1], d.k, d.q)),
       HOST(h.end(std::exclusive_scan(ALL(0), h.out(), h.k)))},
      {"adjacent_difference",
       {use::read, use::output},
       DEVICE(adjacent_difference(d.r[0], d.r[1], d.q)),
       HOST(h.end(std::adjacent_difference(ALL(0), h.out())))},
      {"copy_if",
       {use::read, use::open_output},
       DEVICE(copy_if(d.r[0], d.r[1], is_odd, d.q)),
       HOST(h.end(std::copy_if(ALL(0), h.out(), is_odd)))},
      {"unique_copy",
       {use::read, use::open_output},
       DEVICE(unique_copy(d.r[0], d.r[1], d.q)),
       HOST(h.end(std::unique_copy(ALL(0), h.out())))},
      {"partition_copy",
       {use::read, use::open_output, use::open_output},
       DEVICE(get<1>(partition_copy(d.r[0], d.r[1], d.r[2], is_odd, d.q))),
       HOST(h.end(std::partition_copy(ALL(0), std::back_inserter(h.r[1]), h.out(), is_odd)))},
      {"reduce_by_key",
       {use::read, use::read_beside, use::open_output, use::open_output},
       DEVICE(get<1>(reduce_by_key(d.r[0], d.r[1], d.r[2], d.r[3], d.q))),
       sum_runs_on_host},
      {"remove_if", {use::change}, DEVICE(remove_if(d.r[0], is_odd, d.q)), HOST(h.cut(std::remove_if(ALL(0), is_odd)))},
      {"unique", {use::change}, DEVICE(unique(d.r[0], d.q)), HOST(h.cut(std::unique(ALL(0))))},
      {"stable_partition",
       {use::change},
       DEVICE(stable_partition(d.r[0], is_odd, d.q)),
       HOST(h.index(std::stable_partition(ALL(0), is_odd)))},
      {"reverse", {use::change}, DEVICE(reverse(d.r[0], d.q)), HOST(std::reverse(ALL(0)), 0)},
      {"rotate",
       {use::change},
       DEVICE(rotate(d.r[0], d.middle(), d.q)),
       HOST(h.index(std::rotate(h.r[0].begin(), h.middle(), h.r[0].end())))},
      {"rotate_copy",
       {use::read, use::output},
       DEVICE(rotate_copy(d.r[0], d.middle(), d.r[1], d.q)),
       HOST(h.end(std::rotate_copy(h.r[0].begin(), h.middle(), h.r[0].end(), h.out())))},
      {"swap_ranges",
       {use::change, use::change_beside},
       DEVICE(swap_ranges(d.r[0], d.r[1], d.q)),
       HOST(h.end(std::swap_ranges(ALL(0), h.r[1].begin())))},
      {"stable_sort",
       {use::change},
       DEVICE(stable_sort(d.r[0], by_low_bits, d.q)),
       HOST(std::stable_sort(ALL(0), by_low_bits), 0)},
      {"stable_sort_by_key",
       {use::change, use::change_beside},
       DEVICE(stable_sort_by_key(d.r[0], d.r[1], d.q)),
       sort_pairs_on_host},
      {"partial_sort",
       {use::change},
       DEVICE(partial_sort(d.r[0], d.r[0].begin() + static_cast<std::ptrdiff_t>(least_of(d.n)), d.q)),
       HOST(std::sort(ALL(0)), h.r[0].resize(least_of(h.n)), 0)},
      {"inclusive_scan_by_key",
       {use::read, use::read_beside, use::output},
       DEVICE(inclusive_scan_by_key(d.r[0], d.r[1], d.r[2], d.q)),
       scan_runs_on_host},
      {"set_difference",
       {use::read, use::read, use::open_output},
       DEVICE(set_difference(d.r[0], d.r[1], d.r[2], d.q)),
       HOST(h.end(std::set_difference(ALL(0), ALL(1), h.out()))),
       true,
       true},
      {"top_k",
       {use::read, use::output},
       DEVICE(top_k(d.r[0], d.r[1], d.n / 32 + 1, d.q)),
       HOST(h.r[1].resize(std::min(h.n / 32 + 1, h.r[0].size())),
            h.end(std::partial_sort_copy(ALL(0), ALL(1), std::greater<>{})))},
      {"merge",
       {use::read, use::read, use::output},
       DEVICE(merge(d.r[0], d.r[1], d.r[2], d.q)),
       HOST(h.end(std::merge(ALL(0), ALL(1), h.out()))),
       true},
      {"set_union",
       {use::read, use::read, use::open_output},
       DEVICE(set_union(d.r[0], d.r[1], d.r[2], d.q)),
       HOST(h.end(std::set_union(ALL(0), ALL(1), h.out()))),
       true,
       true},
  };
  return all;
}

#undef DEVICE
#undef HOST
#undef ALL

}  // namespace volley::test
