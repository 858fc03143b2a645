// What these tests share, so that they also share kernels.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace volley::test {

using word = std::uint32_t;
using words = std::vector<word>;

inline constexpr std::size_t size = 200'003;
inline constexpr std::size_t bytes = size * sizeof(word);

inline constexpr auto is_odd = [](auto x) { return (x & 1U) != 0U; };
inline constexpr auto triple = [](auto x) { return x * 3U; };
/// In a form that no radix sort serves.
inline constexpr auto by_top_bits = [](auto left, auto right) { return !(left >> 26U >= right >> 26U); };

}  // namespace volley::test
