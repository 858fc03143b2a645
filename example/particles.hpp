#pragma once

#include <boost/describe/class.hpp>
#include <volley/volley.hpp>

/// Lengths are in cells of a square grid, and particles repel one another within one.
struct particle {
  volley::float2 place;
  volley::float2 speed;
};
BOOST_DESCRIBE_STRUCT(particle, (), (place, speed))

inline constexpr float time_step = 0.01F;

/// A particle's cell, counted along the rows.
inline auto cell_of(int side) {
  namespace vl = volley;
  return [side](auto p) {
    const auto [column, row] = vl::cast<vl::int2>(p[&particle::place]);
    return row * side + column;
  };
}

/// A particle one step later. `all` is sorted by cell, and cell `c` starts at `starts[c]`.
inline auto stepped(volley::view<const particle> all, volley::view<const int> starts, int side) {
  namespace vl = volley;
  return [=](auto p) {
    auto& place = p[&particle::place];
    auto& speed = p[&particle::speed];
    const auto cell = vl::cast<vl::int2>(place);
    const auto left = vl::max(vl::get<0>(cell) - 1, 0);
    const auto right = vl::min(vl::get<0>(cell) + 2, side);
    // The three cells of a row lie side by side.
    vl::for_(vl::max(vl::get<1>(cell) - 1, 0), vl::min(vl::get<1>(cell) + 2, side), [&](auto row) {
      vl::for_(starts[row * side + left], starts[row * side + right], [&](auto other) {
        const auto apart = place - all[other][&particle::place];
        const auto closeness = 1.0F - vl::dot(apart, apart);
        vl::if_(closeness > 0.0F, [&] { speed += apart * (closeness * time_step); });
      });
    });
    place = vl::clamp(place + speed * time_step, 0.0F, static_cast<float>(side) - 0.5F);
    return p;
  };
}
