// Seeded inputs.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <random>
#include <type_traits>
#include <vector>

namespace volley::test {

/// `n` values spread evenly from `low` to `high`, both included.
template <class T>
std::vector<T> random_between(std::size_t n, std::type_identity_t<T> low, std::type_identity_t<T> high,
                              std::uint64_t seed = 1) {
  using wide = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;
  std::conditional_t<std::floating_point<T>, std::uniform_real_distribution<double>,
                     std::uniform_int_distribution<wide>>
      draw(low, high);
  std::mt19937_64 engine(seed);
  std::vector<T> values(n);
  for (auto&& value : values) value = static_cast<T>(draw(engine));
  return values;
}

/// `n` integers from the whole range of `T`, or floating-point numbers from -1000 to 1000.
template <class T>
std::vector<T> random_values(std::size_t n, std::uint64_t seed = 1) {
  if constexpr (std::floating_point<T>) {
    return random_between<T>(n, -1000, 1000, seed);
  } else {
    return random_between<T>(n, std::numeric_limits<T>::min(), std::numeric_limits<T>::max(), seed);
  }
}

/// Sizes on and beside the edges of warps, tiles and chunks.
inline constexpr std::size_t edge_sizes[] = {0, 1, 2, 33, 1024, 4097, 6144, 70'001, 300'007};

}  // namespace volley::test
