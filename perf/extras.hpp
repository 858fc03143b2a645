// The cases of the `extras` program: algorithms beyond the nine primitives, each beside CUB.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "harness.hpp"
#include "workload.hpp"

namespace perf {

inline constexpr int histogram_bins = 256;

/// Samples that fill the range of the bins.
struct random_sample {
  constexpr auto operator()(auto index) const { return random_key{}(index) >> 8U; }
};
inline constexpr int sample_range = 1 << 24;

using offsets_of = std::vector<std::uint32_t> (*)(std::size_t elements);

template <std::size_t Length>
std::vector<std::uint32_t> even_segments(std::size_t elements) {
  std::vector<std::uint32_t> offsets;
  for (std::size_t at = 0; at <= elements; at += Length) offsets.push_back(static_cast<std::uint32_t>(at));
  return offsets;
}

/// One huge segment in the middle of 2^20 that have four elements each.
inline std::vector<std::uint32_t> skewed_segments(std::size_t elements) {
  constexpr std::size_t tiny_part = std::size_t{1} << 21U;
  std::vector<std::uint32_t> offsets = even_segments<4>(tiny_part);
  for (const std::size_t at : even_segments<4>(tiny_part))
    offsets.push_back(static_cast<std::uint32_t>(elements - tiny_part + at));
  return offsets;
}

inline std::vector<std::uint32_t> uneven_edges() {
  std::vector<std::uint32_t> edges;
  for (std::uint32_t bin = 0; bin <= histogram_bins; ++bin) edges.push_back(bin * bin * 256);
  return edges;
}

/// Sums of these stay small, and so are exact in any order.
struct plus_or_minus_one {
  constexpr auto operator()(auto index) const { return (random_key{}(~index) & 2U) * 1.0F - 1.0F; }
};

/// If it is skewed, group 0 gets nine in ten.
template <std::uint32_t Groups, bool Skewed>
struct random_group {
  constexpr auto operator()(auto index) const {
    return random_key{}(index) % Groups * (random_key{}(index ^ 0x40000000U) % (Skewed ? 10U : 1U) == 0U);
  }
};

/// How many outputs each of `rows` gives: four on average. If it is skewed, one row gives half of them all.
template <bool Skewed>
struct outputs_of_row {
  std::uint32_t rows;
  constexpr auto operator()(auto row) const {
    const auto usual = (row & 1U) * (Skewed ? 2U : 6U) + 1U;
    return usual + (row == rows / 3) * (Skewed ? 2 * rows : 0U);
  }
};

struct expanded {
  constexpr auto operator()(auto row, auto rank) const { return row * 5U + rank; }
};

/// The keys of a side of `rows` rows. Even: each is once on either side. Skewed: half of the right side has the key of
/// the left side's first row. Both give `rows` pairs.
struct left_key {
  constexpr auto operator()(auto row) const { return random_key{}(row); }
};
template <bool Skewed>
struct right_key {
  std::uint32_t rows;
  constexpr auto operator()(auto row) const {
    return random_key{}(row * 0x9E3779B1U % rows * (random_key{}(~row) % (Skewed ? 2U : 1U) == 0U));
  }
};

template <class Cases>
std::vector<benchmark_case> extra_cases() {
  const std::vector<int> sizes{24, 26, 28};
  return {{"histogram", Cases::histogram, sizes},
          {"segmented_reduce.16", Cases::template segmented_reduce<even_segments<16>>, sizes},
          {"segmented_reduce.256", Cases::template segmented_reduce<even_segments<256>>, sizes},
          {"segmented_reduce.4096", Cases::template segmented_reduce<even_segments<4096>>, sizes},
          {"segmented_reduce.skewed", Cases::template segmented_reduce<skewed_segments>, sizes},
          {"segmented_sort.16", Cases::template segmented_sort<even_segments<16>>, sizes},
          {"segmented_sort.256", Cases::template segmented_sort<even_segments<256>>, sizes},
          {"segmented_sort.4096", Cases::template segmented_sort<even_segments<4096>>, sizes},
          {"segmented_sort.65536", Cases::template segmented_sort<even_segments<65536>>, sizes},
          // CUB gives the huge segment to one block, which takes seconds at the larger size.
          {"segmented_sort.skewed", Cases::template segmented_sort<skewed_segments>, {24}},
          {"histogram.edges", Cases::histogram_with_edges, sizes},
          {"run_length_encode", Cases::run_length_encode, sizes},
          {"unique_copy", Cases::unique_copy, sizes},
          {"partition_copy", Cases::partition_copy, sizes},
          // The peer of these is a kernel of one `atomicAdd` for each value.
          {"copy", Cases::copy, {26}},
          {"reduce_by_index.1", Cases::template reduce_by_index<1, false>, {26}, "copy"},
          {"reduce_by_index.6", Cases::template reduce_by_index<6, false>, {26}, "copy"},
          {"reduce_by_index.6.skewed", Cases::template reduce_by_index<6, true>, {26}, "copy"},
          {"reduce_by_index.1000", Cases::template reduce_by_index<1000, false>, {26}, "copy"},
          {"reduce_by_index.1000.skewed", Cases::template reduce_by_index<1000, true>, {26}, "copy"},
          {"reduce_by_index.20000", Cases::template reduce_by_index<20000, false>, {26}, "copy"},
          {"reduce_by_index.2^20", Cases::template reduce_by_index<1 << 20, false>, {26}},
          // The peer of these is put together from Thrust's scan, sort and searches.
          {"expand.even", Cases::template expand<false>, {26}},
          {"expand.skewed", Cases::template expand<true>, {26}, "expand.even"},
          {"join.even", Cases::template join<false>, {26}},
          {"join.skewed", Cases::template join<true>, {26}, "join.even"}};
}

}  // namespace perf
