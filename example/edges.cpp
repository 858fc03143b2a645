// Finds the edges in a PNG or JPEG picture and writes them as a PNG.
// Blur, gradient and a threshold chosen from a histogram are one chain on the device, with one wait at its end.
#include <stb/stb_image.h>

#include <cstdint>
#include <functional>
#include <iostream>
#include <memory>
#include <span>
#include <utility>
#include <volley/volley.hpp>

#include "write_png.hpp"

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

/// Brightness from 0 to 255, where the picture's own darkest and lightest pixels lie. What is transparent shows grey,
/// on which both black and white stand out.
vl::image2d<float> brightness_of(std::span<const vl::ushort2> grey_and_alpha, vl::extent2d size) {
  vl::image2d<float> shown(size);
  vl::transform(grey_and_alpha, shown,
                [](auto pixel) { return vl::mix(32768.0F, pixel[0] * 1.0F, pixel[1] / 65535.0F); });
  const auto darkest = vl::reduce(shown, 65535.0F, vl::min);
  const auto lightest = vl::reduce(shown, 0.0F, vl::max);
  vl::transform(shown, shown, (_1 - darkest) * (levels - 1) / vl::max(lightest - darkest, 1.0F));
  return shown;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: edges IN OUT\n";
    return 2;
  }
  int width = 0;
  int height = 0;
  const std::unique_ptr<void, void (*)(void*)> loaded(stbi_load_16(argv[1], &width, &height, nullptr, STBI_grey_alpha),
                                                      stbi_image_free);
  if (!loaded) {
    std::cerr << "edges: cannot read " << argv[1] << ": " << stbi_failure_reason() << '\n';
    return 1;
  }

  const vl::extent2d size{.width = width, .height = height};
  const std::span stored(static_cast<const vl::ushort2*>(loaded.get()), size.width * size.height);
  vl::image2d<float> smooth(size);
  vl::image2d<float> slope(size);
  vl::image2d<std::uint8_t> picture(size);
  vl::gaussian_blur(brightness_of(stored, size), smooth, 1.5);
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
  if (!write_png(argv[2], pixels, size, 1)) {
    std::cerr << "edges: cannot write " << argv[2] << '\n';
    return 1;
  }
  std::cout << on_edges << " of " << pixels.size() << " pixels are steeper than " << threshold << '\n';
}
