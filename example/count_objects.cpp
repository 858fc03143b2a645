// Counts the objects in a PNG or JPEG picture, prints the area and the centre of each, and writes a PNG in which each
// has a colour. Denoising, threshold, opening, labelling and measuring are one chain, with one wait at its end.
#include <array>
#include <cstdint>
#include <filesystem>
#include <iomanip>
#include <iostream>
#include <string>
#include <volley/volley.hpp>

#include "picture.hpp"
#include "write_png.hpp"

namespace vl = volley;
using vl::_1;

namespace {

using rgb = std::array<std::uint8_t, 3>;
/// An object's pixels, and the sums of their x and of their y.
using moments = std::array<std::uint64_t, 3>;

/// The objects are the light or the dark pixels: those of which the picture's frame has fewer.
vl::image2d<std::uint8_t> objects_in(const vl::image2d<float>& brightness) {
  const auto is_light = _1 >= best_split(brightness) + 1;
  const auto light_along = [&, all = brightness.view()](std::size_t axis) {
    return vl::count_if(all.slice(axis, 0), is_light) + vl::count_if(all.slice(axis, all.extent(axis) - 1), is_light);
  };
  const auto frame_is_light = light_along(0) + light_along(1) > brightness.width() + brightness.height();
  vl::image2d<std::uint8_t> mask(brightness.extents());
  vl::transform(brightness, mask, is_light != frame_is_light);
  return mask;
}

/// Has room for as many objects as there can be.
vl::vector<moments> measured(const vl::image2d<std::uint32_t>& labels) {
  vl::vector<moments> sums((labels.size() + 1) / 2);
  const auto add_pixel = [width = labels.width(), all = sums.view()](auto index, auto label) {
    vl::if_(label != 0U, [&] {
      vl::atomic_add(all[label - 1][0], 1);
      vl::atomic_add(all[label - 1][1], index % width);
      vl::atomic_add(all[label - 1][2], index / width);
    });
  };
  vl::for_each(vl::views::zip(vl::views::iota(std::size_t{0}, labels.size()), labels), add_pixel);
  return sums;
}

/// The background is black, and labels that follow one another differ much.
vl::image2d<rgb> coloured(const vl::image2d<std::uint32_t>& labels) {
  vl::image2d<rgb> picture(labels.extents());
  vl::transform(labels, picture, [](auto label) {
    const auto channel = [&](std::uint32_t step) { return vl::if_else(label != 0U, 64U + label * step % 191U, 0U); };
    return vl::make<rgb>(channel(118), channel(53), channel(163));
  });
  return picture;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2 && argc != 3) {
    std::cerr << "usage: count_objects PICTURE [OUT]\n";
    return 2;
  }
  const auto photo = read_picture("count_objects", argv[1]);
  if (!photo) return 1;
  const std::string out = argc == 3 ? argv[2] : std::filesystem::path(argv[1]).stem().string() + "_labels.png";

  const vl::extent2d size = photo->extents();
  vl::image2d<vl::ushort4> denoised(size);
  vl::image2d<std::uint8_t> mask(size);
  vl::image2d<std::uint32_t> labels(size);
  vl::median_filter(*photo, denoised, 1);
  vl::minimum_filter(objects_in(brightness_of(denoised)), mask, 1);
  vl::maximum_filter(mask, mask, 1);
  const vl::future<std::size_t> count = vl::label(mask, labels);
  const vl::vector<moments> sums = measured(labels);

  const auto outcome =
      vl::when_all(vl::to_host(sums.begin(), sums.begin() + count), vl::to_host(coloured(labels))).get();
  if (!outcome) {
    std::cerr << "count_objects: " << outcome.error().message() << '\n';
    return 1;
  }
  const auto& [objects, picture] = *outcome;
  if (!write_png(out.c_str(), picture, size, 3)) {
    std::cerr << "count_objects: cannot write " << out << '\n';
    return 1;
  }
  std::cout << objects.size() << (objects.size() == 1 ? " object" : " objects") << ", shown in " << out << '\n';
  std::cout << std::fixed << std::setprecision(1);
  for (std::size_t label = 0; const auto& [area, across, down] : objects) {
    std::cout << ++label << ": area " << area << ", centre x "
              << static_cast<double>(across) / static_cast<double>(area) << ", y "
              << static_cast<double>(down) / static_cast<double>(area) << '\n';
  }
}
