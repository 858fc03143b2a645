// Lets heat spread through an insulated cube, ping-ponging between two volumes, and writes its middle plane as a PNG.
#include <functional>
#include <iomanip>
#include <iostream>
#include <volley/volley.hpp>

#include "write_png.hpp"

namespace vl = volley;

int main(int argc, char** argv) {
  if (argc > 2) {
    std::cerr << "usage: heat [OUT]\n";
    return 2;
  }
  const char* path = argc == 2 ? argv[1] : "heat.png";
  constexpr int side = 96;
  constexpr int steps = 100;
  constexpr int picture_side = 256;

  vl::image3d<float> now({.width = side, .height = side, .depth = side});
  vl::image3d<float> next(now.extents());
  // A hot ring and a hot bar.
  vl::tabulate(now, [](auto p) {
    const auto from_ring = vl::hypot(vl::hypot(p.x - 38.0F, p.y - 40.0F) - 24, p.z - 48.0F);
    return vl::if_else(from_ring < 5 || (p.x > 74 && p.x < 82 && p.y > 30 && vl::abs(p.z - 48) < 6), 1.0F, 0.0F);
  });
  const auto heat_before = vl::reduce(now);

  const auto spread = [](auto w) {
    const auto around = w(-1, 0, 0) + w(1, 0, 0) + w(0, -1, 0) + w(0, 1, 0) + w(0, 0, -1) + w(0, 0, 1);
    return w(0, 0, 0) + 0.125F * (around - 6 * w(0, 0, 0));
  };
  // The default border repeats the edge, so no heat leaves.
  const auto two_steps = vl::record([&] {
    vl::stencil(now, next, 1, spread);
    vl::stencil(next, now, 1, spread);
  });
  two_steps.repeat(steps / 2);

  const vl::view<float, 2> plane = now.view().slice(0, side / 2);
  vl::image2d<float> enlarged({.width = picture_side, .height = picture_side});
  vl::resize(plane, enlarged, vl::filter::linear);
  const auto hottest = vl::reduce(plane, 0.0F, vl::max);
  const auto glow = [=](auto heat) {
    const auto channel = [&](int order) { return vl::clamp(3 * heat / hottest - order, 0, 1) * 255; };
    return vl::make<vl::uchar4>(channel(0), channel(1), channel(2), 255);
  };

  const auto outcome =
      vl::when_all(vl::to_host(vl::views::transform(enlarged, glow)), heat_before, vl::reduce(now)).get();
  if (!outcome) {
    std::cerr << "heat: " << outcome.error().message() << '\n';
    return 1;
  }
  const auto& [pixels, before, after] = *outcome;
  if (!write_png(path, pixels, {.width = picture_side, .height = picture_side}, 4)) {
    std::cerr << "heat: cannot write " << path << '\n';
    return 1;
  }
  std::cout << std::fixed << std::setprecision(1) << 100 * after / before << "% of the heat is left after " << steps
            << " steps\n";
}
