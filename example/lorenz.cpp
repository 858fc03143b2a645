// An ensemble of Lorenz systems (lorenz.hpp) in Boost.Odeint: with a fixed step that is recorded once, and with an
// adaptive one. The host checks both by integrating each system by itself.
#include "lorenz.hpp"

#include <array>
#include <boost/numeric/odeint/integrate/integrate_adaptive.hpp>
#include <boost/numeric/odeint/stepper/generation.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_dopri5.hpp>
#include <cmath>
#include <cstddef>
#include <iostream>
#include <vector>

namespace odeint = boost::numeric::odeint;
namespace vl = volley;

namespace {

using lorenz = lorenz_ensemble<float>;
using ends = vl::result<std::vector<lorenz::point>>;

constexpr std::size_t systems = 1024;
constexpr lorenz::point start{10, 10, 10};
// The systems are chaotic, so over a much longer time no two integrations would agree.
constexpr int steps = 200;
constexpr float time_step = 0.005F;

ends with_fixed_steps(const lorenz& ensemble) {
  lorenz::state points(systems, start);
  odeint::runge_kutta4<lorenz::state, float> stepper;
  stepper.adjust_size(points);
  const auto step = vl::record([&] { stepper.do_step(ensemble, points, 0.0F, time_step); });
  if (const vl::error failure = step.error()) return failure;
  step.repeat(steps);
  return vl::to_host(points).get();
}

ends with_adaptive_steps(const lorenz& ensemble) {
  lorenz::state points(systems, start);
  const auto stepper = odeint::make_controlled<odeint::runge_kutta_dopri5<lorenz::state, float>>(1e-6F, 1e-6F);
  odeint::integrate_adaptive(stepper, ensemble, points, 0.0F, steps * time_step, time_step);
  return vl::to_host(points).get();
}

bool ends_as_on_the_host(const lorenz::point& end, double rho) {
  using point = std::array<double, 3>;
  const auto system = [rho](const point& at, point& slope, double /*time*/) {
    const auto [x, y, z] = at;
    slope = {10 * (y - x), x * (rho - z) - y, x * y - 8.0 / 3 * z};
  };
  point at{start[0], start[1], start[2]};
  odeint::runge_kutta4<point> stepper;
  for (int step = 0; step < steps; ++step) stepper.do_step(system, at, 0.0, time_step);
  return std::hypot(end[0] - at[0], end[1] - at[1], end[2] - at[2]) < 0.01;
}

bool check(const char* name, const ends& all, const std::vector<float>& rho) {
  if (!all) {
    std::cerr << "lorenz: " << all.error().message() << '\n';
    return false;
  }
  std::size_t agreeing = 0;
  for (std::size_t i = 0; i < systems; ++i) agreeing += ends_as_on_the_host((*all)[i], rho[i]) ? 1U : 0U;
  std::cout << name << " steps: " << agreeing << " of " << systems << " systems end as on the host\n";
  return agreeing == systems;
}

}  // namespace

int main() {
  std::vector<float> rho(systems);
  for (std::size_t i = 0; i < systems; ++i) rho[i] = 30.0F * static_cast<float>(i) / systems;
  const vl::vector<float> on_device(rho);
  const lorenz ensemble{on_device.view()};
  const bool is_right =
      check("fixed", with_fixed_steps(ensemble), rho) && check("adaptive", with_adaptive_steps(ensemble), rho);
  return is_right ? 0 : 1;
}
