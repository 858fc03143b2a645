// Element types that several tests share, so that they also share kernels.
#pragma once

#include <array>
#include <boost/describe/class.hpp>
#include <cstddef>
#include <cstdint>
#include <vector>
#include <volley/volley.hpp>

#include "support/data.hpp"

namespace volley::test {

struct point {
  float x;
  float y;
  bool operator==(const point&) const = default;
};
BOOST_DESCRIBE_STRUCT(point, (), (x, y))

struct padded {
  char tag;
  double value;
  bool operator==(const padded&) const = default;
};
BOOST_DESCRIBE_STRUCT(padded, (), (tag, value))

struct nested {
  bool flag;
  padded inner;
  std::array<std::int16_t, 3> samples;
  bool operator==(const nested&) const = default;
};
BOOST_DESCRIBE_STRUCT(nested, (), (flag, inner, samples))

/// The map x -> scale * x + shift. Composing these is associative and exact, but not commutative.
struct affine {
  std::uint32_t scale = 1;
  std::uint32_t shift = 0;
  bool operator==(const affine&) const = default;
};
BOOST_DESCRIBE_STRUCT(affine, (), (scale, shift))

inline affine compose_on_host(affine f, affine g) { return {g.scale * f.scale, g.scale * f.shift + g.shift}; }

inline constexpr auto compose = [](auto f, auto g) {
  return make<affine>(g[&affine::scale] * f[&affine::scale], g[&affine::scale] * f[&affine::shift] + g[&affine::shift]);
};

/// Every scale is odd, so that no product ever forgets the maps before it.
inline std::vector<affine> random_maps(std::size_t n) {
  std::vector<affine> maps;
  maps.reserve(n);
  for (const std::uint64_t bits : random_values<std::uint64_t>(n)) {
    maps.push_back({static_cast<std::uint32_t>(bits) | 1U, static_cast<std::uint32_t>(bits >> 32)});
  }
  return maps;
}

/// A future position: `first` plus a count that only the device knows.
template <class Iterator>
future<Iterator> pending_position(Iterator first, std::size_t count, std::size_t bound) {
  const auto on_device = count_if(views::iota(std::size_t{0}, bound), _1 < count);
  return copy_n(first, on_device, first);
}

}  // namespace volley::test
