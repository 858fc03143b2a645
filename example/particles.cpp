// Particles that repel their neighbours. Each step sorts them by cell, and each particle loops over the cells around
// its own (particles.hpp). The step is recorded once, and none waits. The host checks the result by trying all pairs.
#include "particles.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iostream>
#include <random>
#include <utility>
#include <vector>
#include <volley/volley.hpp>

namespace vl = volley;

namespace {

constexpr int side = 16;
constexpr int steps = 100;

vl::result<std::vector<particle>> run_on_device(const std::vector<particle>& start) {
  vl::vector<particle> now(start);
  const auto step = vl::record([&] {
    vl::vector<int> cells(now | vl::views::transform(cell_of(side)));
    vl::vector<int> order(vl::views::iota(0, static_cast<int>(now.size())));
    vl::sort_by_key(cells, order);
    const auto in_order = vl::views::gather(now, order);
    const vl::vector<particle> sorted(in_order);
    vl::vector<int> starts(side * side + 1, vl::uninitialized);
    vl::lower_bound(cells, vl::views::iota(0, side * side + 1), starts);
    vl::transform(sorted, in_order, stepped(sorted.view(), starts.view(), side));
  });
  if (const vl::error failure = step.error()) return failure;
  step.repeat(steps);
  return vl::to_host(now).get();
}

std::vector<particle> run_on_host(std::vector<particle> all) {
  for (int step = 0; step < steps; ++step) {
    for (particle& p : all) {
      for (const particle& other : all) {
        const vl::float2 apart = p.place - other.place;
        p.speed += apart * (std::max(1 - apart.x * apart.x - apart.y * apart.y, 0.0F) * time_step);
      }
    }
    for (particle& p : all) {
      for (const std::size_t axis : {0U, 1U})
        p.place[axis] = std::clamp(p.place[axis] + p.speed[axis] * time_step, 0.0F, side - 0.5F);
    }
  }
  return all;
}

}  // namespace

int main() {
  std::mt19937 engine(1);
  std::uniform_real_distribution<float> anywhere(0, side - 1);
  std::vector<particle> start(1000);
  for (particle& p : start) p.place = {anywhere(engine), anywhere(engine)};

  const vl::result<std::vector<particle>> end = run_on_device(start);
  if (!end) {
    std::cerr << "particles: " << end.error().message() << '\n';
    return 1;
  }
  const std::vector<particle> expected = run_on_host(start);
  const auto distance = [](const particle& a, const particle& b) {
    return std::hypot(a.place.x - b.place.x, a.place.y - b.place.y);
  };
  float furthest = 0;
  bool agrees = true;
  for (std::size_t i = 0; i < start.size(); ++i) {
    furthest = std::max(furthest, distance((*end)[i], start[i]));
    agrees = agrees && distance((*end)[i], expected[i]) < 1e-3F;
  }
  std::cout << start.size() << " particles have moved up to " << furthest << " cells in " << steps << " steps, "
            << (agrees ? "as on the host" : "UNLIKE ON THE HOST") << '\n';
  return agrees ? 0 : 1;
}
