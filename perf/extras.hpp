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

template <class Cases>
std::vector<benchmark_case> extra_cases() {
  const std::vector<int> sizes{24, 28};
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
          {"unique_copy", Cases::unique_copy, sizes},
          {"partition_copy", Cases::partition_copy, sizes}};
}

}  // namespace perf
