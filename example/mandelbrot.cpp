// Draws the Mandelbrot set into a PNG. The loop in mandelbrot.hpp is a loop in the kernel; a host loop checks it.
#include "mandelbrot.hpp"

#include <complex>
#include <cstddef>
#include <iostream>
#include <volley/volley.hpp>

#include "write_png.hpp"

namespace vl = volley;

namespace {

constexpr int side = 768;
constexpr int limit = 200;

int turns_on_host(int row, int column) {
  const std::complex<float> c(static_cast<float>(column) * 3 / side - 2.25F, static_cast<float>(row) * 3 / side - 1.5F);
  int turns = 0;
  for (std::complex<float> z = c; turns < limit && std::norm(z) < 4.0F; z = z * z + c) ++turns;
  return turns;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: mandelbrot OUT\n";
    return 2;
  }
  const vl::vector<int> turns(vl::views::iota(0, side * side) | vl::views::transform(escape_time(side, limit)));
  const auto colour = [](auto taken) {
    const auto glow = vl::if_else(taken == limit, 0.0F, vl::sqrt(taken / float{limit}));
    return vl::make<vl::uchar4>(255 * glow, 255 * glow * glow, 255 * vl::sqrt(glow), 255);
  };
  const auto outcome = vl::when_all(vl::to_host(turns), vl::to_host(turns | vl::views::transform(colour))).get();
  if (!outcome) {
    std::cerr << "mandelbrot: " << outcome.error().message() << '\n';
    return 1;
  }
  const auto& [counts, pixels] = *outcome;
  if (!write_png(argv[1], pixels, {.width = side, .height = side}, 4)) {
    std::cerr << "mandelbrot: cannot write " << argv[1] << '\n';
    return 1;
  }

  // Near the edge of the set, a product that the device fuses into a sum changes the count.
  int agreeing = 0;
  for (int i = 0; i < side * side; ++i)
    agreeing += counts[static_cast<std::size_t>(i)] == turns_on_host(i / side, i % side) ? 1 : 0;
  std::cout << agreeing << " of " << counts.size() << " pixels agree with the host\n";
  return agreeing >= side * side / 200 * 199 ? 0 : 1;
}
