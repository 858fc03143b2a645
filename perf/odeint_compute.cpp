#include "odeint_peer.hpp"
// After Volley's choice of the OpenCL version.
#include <boost/compute/container/vector.hpp>
#include <boost/compute/system.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>
// It needs the dispatchers that a stepper declares.
#include <boost/numeric/odeint/external/compute/compute.hpp>
#include <cstdio>

#include "chain_peers.hpp"

namespace perf {
namespace {

namespace bc = boost::compute;

// One launch, which is the least that a system can cost.
constexpr const char* lorenz_source = R"(
kernel void lorenz(global const float* at, global float* slope, global const float* rho) {
  const size_t i = get_global_id(0), n = get_global_size(0);
  const float x = at[i], y = at[n + i], z = at[2 * n + i];
  slope[i] = 10.0f * (y - x);
  slope[n + i] = x * (rho[i] - z) - y;
  slope[2 * n + i] = x * y - 8.0f / 3 * z;
})";

}  // namespace

integration compute_lorenz(cl_device_id device, const std::vector<float>& rho, int steps) {
  if (bc::system::default_device().id() != device) {
    std::fputs("Boost.Compute chose another device: name Volley's in BOOST_COMPUTE_DEFAULT_DEVICE\n", stderr);
    return {};
  }
  using state = bc::vector<float>;
  bc::command_queue& queue = bc::system::default_queue();
  bc::kernel lorenz = bc::kernel::create_with_source(lorenz_source, "lorenz", queue.get_context());
  const state parameters(rho.begin(), rho.end(), queue);
  const auto system = [&](const state& at, state& slopes, float /*time*/) {
    lorenz.set_args(at.get_buffer(), slopes.get_buffer(), parameters.get_buffer());
    queue.enqueue_1d_range_kernel(lorenz, 0, rho.size(), 0);
  };

  state points(3 * rho.size());
  boost::numeric::odeint::runge_kutta4<state, float> stepper;
  const double seconds = seconds_for_each(
      steps,
      [&] {
        for (int step = 0; step < steps; ++step) stepper.do_step(system, points, 0.0F, lorenz_step);
        queue.finish();
      },
      [&] {
        bc::fill(points.begin(), points.end(), lorenz_start, queue);
        queue.finish();
      });
  std::vector<float> ends(points.size());
  bc::copy(points.begin(), points.end(), ends.begin(), queue);
  return {seconds, ends};
}

}  // namespace perf
