#pragma once

#include <array>
#include <volley/interop/odeint.hpp>
#include <volley/volley.hpp>

/// Lorenz systems that differ in the parameter `rho`. An element is one of them, or with `volley::float8` eight.
template <class Number>
struct lorenz_ensemble {
  using point = std::array<Number, 3>;
  using state = volley::ode_state<point>;

  void operator()(const state& points, state& slopes, float /*time*/) const {
    volley::transform(points, rho, slopes, [](auto at, auto own_rho) {
      const auto [x, y, z] = at;
      return volley::make<point>(10.0F * (y - x), x * (own_rho - z) - y, x * y - 8.0F / 3 * z);
    });
  }

  volley::view<const Number> rho;
};
