// What the examples that read a picture share.
#pragma once

#include <stb/stb_image.h>

#include <cstddef>
#include <iostream>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <volley/volley.hpp>

/// Red, green, blue and alpha in 16 bits each, whatever the file has. If that cannot be read, `program` says why.
inline std::optional<volley::image2d<volley::ushort4>> read_picture(const char* program, const char* path) {
  int width = 0;
  int height = 0;
  const std::unique_ptr<void, void (*)(void*)> loaded(stbi_load_16(path, &width, &height, nullptr, STBI_rgb_alpha),
                                                      stbi_image_free);
  if (!loaded) {
    const char* reason = stbi_failure_reason();
    std::cerr << program << ": cannot read " << path << ": "
              << (reason != nullptr && *reason != 0 ? reason : "it is damaged") << '\n';
    return std::nullopt;
  }
  const volley::extent2d size{.width = width, .height = height};
  return volley::image2d<volley::ushort4>(
      std::span(static_cast<const volley::ushort4*>(loaded.get()), size.width * size.height), size);
}

inline constexpr int levels = 256;

/// Brightness from 0 to 255, where the picture's own darkest and lightest pixels lie. What is transparent shows grey,
/// on which both black and white stand out.
inline volley::image2d<float> brightness_of(const volley::image2d<volley::ushort4>& picture) {
  namespace vl = volley;
  vl::image2d<float> shown(picture.extents());
  vl::transform(picture, shown, [](auto pixel) {
    return vl::mix(32768.0F, 0.299F * pixel[0] + 0.587F * pixel[1] + 0.114F * pixel[2], pixel[3] / 65535.0F);
  });
  const auto darkest = vl::reduce(shown, 65535.0F, vl::min);
  const auto lightest = vl::reduce(shown, 0.0F, vl::max);
  vl::transform(shown, shown, (vl::_1 - darkest) * (levels - 1) / vl::max(lightest - darkest, 1.0F));
  return shown;
}

/// Otsu's method: the last level of the lower of the two most different classes of pixels.
inline volley::future<int> best_split(const volley::image2d<float>& image) {
  namespace vl = volley;
  const auto level = vl::views::iota(0, levels);
  vl::vector<float> counts(levels);
  vl::vector<float> pixels_below(levels);
  vl::vector<float> sum_below(levels);
  vl::histogram(image, counts, 0, levels);
  vl::inclusive_scan(counts, pixels_below);
  vl::transform(counts, level, sum_below, vl::_1 * vl::_2);
  vl::inclusive_scan(sum_below, sum_below);

  const auto scored = [pixels = pixels_below.view(), sums = sum_below.view()](auto at) {
    const auto above = pixels(levels - 1) - pixels(at);
    const auto gap = (sums(levels - 1) - sums(at)) / above - sums(at) / pixels(at);
    const auto score = vl::if_else(pixels(at) > 0 && above > 0, pixels(at) * above * gap * gap, 0.0F);
    return vl::make<std::pair<float, int>>(score, at);
  };
  return vl::get<1>(vl::transform_reduce(level, std::pair(0.0F, 0), vl::max, scored));
}
