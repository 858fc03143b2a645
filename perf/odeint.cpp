// An ensemble of Lorenz systems in Boost.Odeint: on vl::ode_state, beside Odeint's own back end for Boost.Compute.
#include <algorithm>
#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <vector>

#include "../example/lorenz.hpp"
#include "chain_peers.hpp"
#include "odeint_peer.hpp"

namespace {

namespace vl = volley;
using perf::integration;
using perf::lorenz_start;
using perf::lorenz_step;

/// The peer's layout: every x, then every y, then every z.
struct lorenz_in_thirds {
  using state = vl::ode_state<float>;

  void operator()(const state& points, state& slopes, float /*time*/) const {
    const auto third = [n = static_cast<std::ptrdiff_t>(rho.size())](auto& all, int which) {
      return vl::subrange(all.begin() + which * n, all.begin() + (which + 1) * n);
    };
    vl::transform(vl::views::zip(third(points, 0), third(points, 1), third(points, 2), rho),
                  vl::views::zip(third(slopes, 0), third(slopes, 1), third(slopes, 2)),
                  [](auto x, auto y, auto z, auto own_rho) {
                    return std::tuple(10.0F * (y - x), x * (own_rho - z) - y, x * y - 8.0F / 3 * z);
                  });
  }

  vl::view<const float> rho;
};

/// The same bytes as elements of another type.
template <class To, class From>
std::vector<To> regrouped(const std::vector<From>& all) {
  std::vector<To> result(all.size() * sizeof(From) / sizeof(To));
  std::memcpy(result.data(), all.data(), all.size() * sizeof(From));
  return result;
}

template <class T>
std::vector<float> in_thirds(const vl::ode_state<T>& points) {
  const vl::result<std::vector<T>> ends = vl::to_host(points).get();
  if (!ends) {
    std::fprintf(stderr, "%s\n", ends.error().message().c_str());
    return {};
  }
  if constexpr (std::is_same_v<T, float>) {
    return *ends;
  } else {
    std::vector<typename T::value_type> all;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      for (const T& each : *ends) all.push_back(each[axis]);
    }
    return regrouped<float>(all);
  }
}

/// Gives whether every way ends where the peer does.
template <class System>
bool compare(const char* layout, const System& system, int steps, const integration& peer) {
  using state = typename System::state;
  using stepper = boost::numeric::odeint::runge_kutta4<state, float>;
  const state start(regrouped<typename state::value_type>(std::vector(peer.ends.size(), lorenz_start)));
  state points = start;
  bool is_right = true;
  const auto row = [&](const char* way, const auto& all_steps) {
    const double seconds = perf::seconds_for_each(
        steps, [&] { all_steps(), points.queue().finish(); }, [&] { vl::copy(start, points).wait(); });
    const auto is_near = [](float ours, float theirs) { return std::abs(ours - theirs) < 0.01F; };
    const bool agrees = std::ranges::equal(in_thirds(points), peer.ends, is_near);
    std::printf("  %-17s %-25s %10.2f %7.2f%s\n", layout, way, seconds * 1e6, peer.seconds / seconds,
                agrees ? "" : "  WRONG RESULT");
    is_right = is_right && agrees;
  };

  stepper kept;
  kept.adjust_size(points);
  const auto step = [&] { kept.do_step(system, points, 0.0F, lorenz_step); };
  row("calls", [&] {
    for (int turn = 0; turn < steps; ++turn) step();
  });
  row("recorded", [&, chain = vl::record(step)] { chain.repeat(steps); });
  const auto whole = vl::record([&] { stepper().do_step(system, points, 0.0F, lorenz_step); });
  row("recorded with its stepper", [&] { whole.repeat(steps); });
  return is_right;
}

}  // namespace

int main() {
  const vl::device device = vl::default_queue().device();
  std::printf(
      "%s\nMicroseconds for one step of runge_kutta4 in float, and how many times as fast as the peer that is\n",
      device.name().c_str());
  bool is_right = true;
  for (const int log2_systems : {12, 20}) {
    const std::size_t systems = std::size_t{1} << log2_systems;
    const int steps = log2_systems == 20 && device.is_cpu() ? 5 : 100;
    std::vector<float> rho(systems);
    for (std::size_t i = 0; i < systems; ++i) rho[i] = 30.0F * static_cast<float>(i) / static_cast<float>(systems);
    const integration peer = perf::compute_lorenz(device.native(), rho, steps);
    if (peer.ends.empty()) return 1;
    std::printf("2^%d systems\n  %-17s %-25s %10.2f\n", log2_systems, "thirds", "Boost.Compute", peer.seconds * 1e6);

    const vl::vector<float> one_by_one(rho);
    const vl::vector<vl::float8> in_eights(regrouped<vl::float8>(rho));
    is_right &= compare("thirds", lorenz_in_thirds{one_by_one.view()}, steps, peer);
    is_right &= compare("array<float, 3>", lorenz_ensemble<float>{one_by_one.view()}, steps, peer);
    is_right &= compare("array<float8, 3>", lorenz_ensemble<vl::float8>{in_eights.view()}, steps, peer);
  }
  return is_right ? 0 : 1;
}
