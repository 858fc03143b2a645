// Finds the edges in a PNG or JPEG picture and writes them as a PNG.
// Blur, gradient and a threshold chosen from a histogram are one chain on the device, with one wait at its end.
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include <cstdint>
#include <functional>
#include <iostream>
#include <memory>
#include <span>
#include <utility>
#include <volley/volley.hpp>

namespace vl = volley;
using vl::_1;
using vl::_2;

namespace {

constexpr int levels = 256;

/// Otsu's method: the level that splits the histogram into the two most different classes.
vl::future<int> best_split(const vl::vector<float>& counts) {
  const auto level = vl::views::iota(0, levels);
  vl::vector<float> pixels_below(levels);
  vl::vector<float> sum_below(levels);
  vl::inclusive_scan(counts, pixels_below);
  vl::transform(counts, level, sum_below, _1 * _2);
  vl::inclusive_scan(sum_below, sum_below);

  const auto scored = [pixels = pixels_below.view(), sums = sum_below.view()](auto at) {
    const auto above = pixels(levels - 1) - pixels(at);
    const auto gap = (sums(levels - 1) - sums(at)) / above - sums(at) / pixels(at);
    const auto score = vl::if_else(pixels(at) > 0 && above > 0, pixels(at) * above * gap * gap, 0.0F);
    return vl::make<std::pair<float, int>>(score, at);
  };
  return vl::get<1>(vl::transform_reduce(level, std::pair(0.0F, 0), vl::max, scored));
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: edges IN OUT\n";
    return 2;
  }
  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> loaded(stbi_load(argv[1], &width, &height, nullptr, STBI_grey),
                                                         stbi_image_free);
  if (!loaded) {
    std::cerr << "edges: cannot read " << argv[1] << ": " << stbi_failure_reason() << '\n';
    return 1;
  }

  const vl::extent2d size{.width = width, .height = height};
  vl::image2d<std::uint8_t> picture(std::span(loaded.get(), size.width * size.height), size);
  vl::image2d<float> smooth(size);
  vl::image2d<float> slope(size);
  vl::gaussian_blur(picture, smooth, 1.5);
  vl::stencil(smooth, slope, 1, [](auto w) {
    const auto across = w(-1, 1) + 2 * w(0, 1) + w(1, 1) - w(-1, -1) - 2 * w(0, -1) - w(1, -1);
    const auto down = w(1, -1) + 2 * w(1, 0) + w(1, 1) - w(-1, -1) - 2 * w(-1, 0) - w(-1, 1);
    return vl::min(vl::hypot(across, down) / 4, levels - 1);
  });
  vl::vector<float> counts(levels);
  vl::histogram(slope, counts, 0, levels);
  const vl::future<int> split = best_split(counts);
  vl::transform(slope, picture, vl::if_else(_1 >= split + 1, 0, 255));

  const auto outcome = vl::when_all(vl::to_host(picture), vl::count_if(picture, _1 == 0), split).get();
  if (!outcome) {
    std::cerr << "edges: " << outcome.error().message() << '\n';
    return 1;
  }
  const auto& [pixels, on_edges, threshold] = *outcome;
  if (stbi_write_png(argv[2], width, height, 1, pixels.data(), width) == 0) {
    std::cerr << "edges: cannot write " << argv[2] << '\n';
    return 1;
  }
  std::cout << on_edges << " of " << pixels.size() << " pixels are steeper than " << threshold << '\n';
}
