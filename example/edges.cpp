// Finds the edges in a PNG or JPEG picture and writes them as a PNG.
// Blur, gradient and a threshold chosen from a histogram are one chain on the device, with one wait at its end.
#include <cstdint>
#include <iostream>
#include <volley/volley.hpp>

#include "picture.hpp"
#include "write_png.hpp"

namespace vl = volley;
using vl::_1;

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: edges IN OUT\n";
    return 2;
  }
  const auto stored = read_picture("edges", argv[1]);
  if (!stored) return 1;

  const vl::extent2d size = stored->extents();
  vl::image2d<float> smooth(size);
  vl::image2d<float> slope(size);
  vl::image2d<std::uint8_t> picture(size);
  vl::gaussian_blur(brightness_of(*stored), smooth, 1.5);
  vl::stencil(smooth, slope, 1, [](auto w) {
    const auto across = w(-1, 1) + 2 * w(0, 1) + w(1, 1) - w(-1, -1) - 2 * w(0, -1) - w(1, -1);
    const auto down = w(1, -1) + 2 * w(1, 0) + w(1, 1) - w(-1, -1) - 2 * w(-1, 0) - w(-1, 1);
    return vl::min(vl::hypot(across, down) / 4, levels - 1);
  });
  const vl::future<int> split = best_split(slope);
  vl::transform(slope, picture, vl::if_else(_1 >= split + 1, 0, 255));

  const auto outcome = vl::when_all(vl::to_host(picture), vl::count_if(picture, _1 == 0), split).get();
  if (!outcome) {
    std::cerr << "edges: " << outcome.error().message() << '\n';
    return 1;
  }
  const auto& [pixels, on_edges, threshold] = *outcome;
  if (!write_png(argv[2], pixels, size, 1)) {
    std::cerr << "edges: cannot write " << argv[2] << '\n';
    return 1;
  }
  std::cout << on_edges << " of " << pixels.size() << " pixels are steeper than " << threshold << '\n';
}
