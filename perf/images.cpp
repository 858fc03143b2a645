// Times the algorithms over images beside a copy, and beside OpenCV on a CPU or NPP on an NVIDIA GPU.
// Usage: images [SIDE [PART OF A NAME]]. A result that differs from the peer's fails the run.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <volley/volley.hpp>

#include "image_peers.hpp"

namespace vl = volley;
using perf::pixels;
using perf::trial;
using vl::_1;

namespace {

struct own_case {
  std::string name;
  /// The least that it must read and write, in `float` images.
  double traffic;
  perf::image_case run;
};

/// `call(in, out)` gets two square views of `T`, and gives a future.
template <class T = float, class Call>
perf::image_case on_images(Call call) {
  return [=](trial& run, const pixels& given) {
    vl::image2d<T> in(given, {.width = run.size(), .height = run.size()});
    vl::image2d<T> out(in.extents());
    if (call(in.view(), out.view()).report().fell_back) run.fail("it fell back");
    run.time([&] {
      if (const auto outcome = call(in.view(), out.view()).wait(); !outcome) run.fail(outcome.error().message());
    });
    pixels result(given.size());
    vl::copy(out, result);
    return result;
  };
}

/// Of a cube with twice the pixels of the square: 512 for 8192.
std::size_t cube_side(std::size_t side) {
  return static_cast<std::size_t>(std::cbrt(static_cast<double>(2 * side * side)) + 0.01);
}

pixels seven_points(trial& run, const pixels& /*given*/) {
  const std::size_t side = cube_side(run.size());
  const vl::image3d<float> in({.width = side, .height = side, .depth = side});
  vl::image3d<float> out(in.extents());
  const auto diffuse = [](auto w) {
    return 0.4F * w(0, 0, 0) + 0.1F * (w(-1, 0, 0) + w(1, 0, 0) + w(0, -1, 0) + w(0, 1, 0) + w(0, 0, -1) + w(0, 0, 1));
  };
  run.time([&] {
    if (const auto outcome = vl::stencil(in, out, 1, diffuse).wait(); !outcome) run.fail(outcome.error().message());
  });
  return {};
}

std::vector<own_case> own_cases(std::size_t side) {
  const auto transpose = [](auto in, auto out) { return vl::transpose(in, out); };
  const auto blur = [](auto in, auto out) { return vl::gaussian_blur(in, out, perf::blur_sigma); };
  const auto reduce = [](int axis) {
    return on_images([=](auto in, auto out) { return vl::reduce_axis(in, axis, out.slice(0, 0)); });
  };
  const auto scan = [](int axis) {
    return on_images([=](auto in, auto out) { return vl::inclusive_scan_axis(in, axis, out); });
  };
  const auto convolve = [weights = perf::convolution_weights()](auto in, auto out) {
    return vl::convolve(in, out, vl::make_view(weights, 5, 5));
  };
  const auto inner = [side](auto all) { return all.sub(1, 1, side - 2); };
  const auto area = static_cast<double>(side * side);
  const double kept = 1 - 2.0 / static_cast<double>(side);
  return {
      {"copy", 2, on_images([](auto in, auto out) { return vl::copy(in, out); })},
      {"transform", 2, on_images([](auto in, auto out) { return vl::transform(in, out, _1 * 2); })},
      {"transform, sub-view", 2 * kept,
       on_images([=](auto in, auto out) { return vl::transform(inner(in), inner(out), _1 * 2); })},
      {"reduce", 1, on_images([](auto in, auto) { return vl::reduce(in); })},
      {"reduce, sub-view", kept, on_images([=](auto in, auto) { return vl::reduce(inner(in)); })},
      {"transpose", 2, on_images(transpose)},
      {"transpose, bytes", 0.5, on_images<std::uint8_t>(transpose)},
      {"reduce_axis 0", 1, reduce(0)},
      {"reduce_axis 1", 1, reduce(1)},
      {"inclusive_scan_axis 0", 2, scan(0)},
      {"inclusive_scan_axis 1", 2, scan(1)},
      {"convolve 5 x 5", 2, on_images(convolve)},
      {"gaussian_blur", 2, on_images(blur)},
      {"gaussian_blur, bytes", 0.5, on_images<std::uint8_t>(blur)},
      {"stencil, 7 points, side " + std::to_string(cube_side(side)), 2 * std::pow(cube_side(side), 3) / area,
       seven_points},
  };
}

std::pair<const char*, perf::image_cases> peer_of([[maybe_unused]] const vl::device& device) {
#ifdef HAVE_OPENCV
  if (device.is_cpu()) return {"OpenCV", perf::opencv_cases()};
#endif
#ifdef HAVE_NPP
  if (device.name().find("NVIDIA") != std::string::npos) return {"NPP", perf::npp_cases()};
#endif
  return {"no peer", {}};
}

}  // namespace

int main(int argc, char** argv) {
  const vl::device device = vl::default_queue().device();
  const std::size_t side = argc > 1 ? std::strtoul(argv[1], nullptr, 10) : device.is_cpu() ? 4096 : 8192;
  if (side < 3 || side > 32768) return std::fputs("usage: images [SIDE from 3 to 32768 [PART OF A NAME]]\n", stderr), 2;
  pixels input(side * side);
  for (std::size_t i = 0; i < input.size(); ++i) input[i] = static_cast<float>(i * 2654435761U >> 13U & 255U);

  const auto [peer_name, peer] = peer_of(device);
  std::printf("%s, %zu x %zu\n%-30s %9s %9s %9s\n", device.name().c_str(), side, side, "", "ms", "of copy", peer_name);
  double copy_speed = 0;
  bool all_well = true;
  for (const own_case& each : own_cases(side)) {
    if (copy_speed != 0 && argc > 2 && each.name.find(argv[2]) == std::string::npos) continue;
    trial own(side, true);
    const pixels result = each.run(own, input);
    if (copy_speed == 0) copy_speed = each.traffic / own.seconds();
    std::printf("%-30s %9.3f %8.0f%%", each.name.c_str(), 1e3 * own.seconds(),
                100 * each.traffic / own.seconds() / copy_speed);
    if (const auto found = peer.find(each.name); found != peer.end()) {
      trial other(side, true);
      // OpenCV blurs bytes in fixed point.
      const float tolerance = each.name == "gaussian_blur, bytes" ? 2 : 0.01F;
      const auto close = [&](float left, float right) { return std::abs(left - right) <= tolerance; };
      if (!std::ranges::equal(result, found->second(other, input), close))
        own.fail("the results differ " + other.failure());
      std::printf(" %9.3f", 1e3 * other.seconds());
    }
    std::printf(" %s\n", own.failure().c_str());
    all_well = all_well && own.failure().empty();
  }
  return all_well ? 0 : 1;
}
