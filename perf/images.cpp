// Times the algorithms over images beside a copy, and beside OpenCV on a CPU or NPP on an NVIDIA GPU.
// Usage: images [SIDE [PATTERN]]. A result that differs from the host's, a peer's too, fails the run.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <random>
#include <regex>
#include <span>
#include <string>
#include <volley/volley.hpp>

#include "image_answers.hpp"

namespace vl = volley;
using perf::host_image;
using perf::pixels;
using perf::trial;
using vl::_1;

namespace {

struct shape {
  [[nodiscard]] std::size_t values() const { return height * width * channels; }

  std::size_t height;
  std::size_t width;
  std::size_t channels = 1;
};

/// Says how a result is wrong, or nothing.
using checker = std::function<std::string(const pixels& given, const pixels& result, bool is_peers)>;

struct own_case {
  std::string name;
  /// The least that it must read and write.
  std::size_t bytes;
  perf::image_case run;
  checker check;
  /// An earlier case, to whose time its own is compared.
  std::string beside = {};
  /// Its input, if that is not noise.
  std::function<float(std::size_t y, std::size_t x)> pattern = {};
};

/// Compares the corners and `places` random places. Peers treat borders in their own ways, and some compute in fixed
/// point, so theirs are only compared in the middle, and less strictly.
checker at_places(const perf::answer& expected, shape from, shape to, double tolerance = 0, double peers_tolerance = 0,
                  std::size_t places = 2000) {
  return [=](const pixels& given, const pixels& result, bool is_peers) -> std::string {
    const auto length = [](std::size_t extent) { return static_cast<long>(extent); };
    const host_image in{given, length(from.height), length(from.width), length(from.channels)};
    std::mt19937 random(1);
    for (std::size_t turn = 0; turn < places + 4; ++turn) {
      const auto along = [&](std::size_t extent, std::size_t end) {
        return is_peers ? extent / 4 + random() % (extent / 2) : turn < 4 ? end * (extent - 1) : random() % extent;
      };
      const std::size_t y = along(to.height, turn / 2);
      const std::size_t x = along(to.width, turn % 2);
      const std::size_t channel = turn % to.channels;
      const double right = expected(in, length(y), length(x), length(channel));
      const double found = result.at((y * to.width + x) * to.channels + channel);
      if (std::abs(found - right) <= (is_peers ? peers_tolerance : tolerance) + 1e-5 * right) continue;
      return "(" + std::to_string(y) + ", " + std::to_string(x) + ") is " + std::to_string(found) + ", not " +
             std::to_string(right);
    }
    return {};
  };
}

void time_call(trial& run, const auto& call) {
  if (call().report().fell_back) run.fail("it fell back");
  run.time([&] {
    if (const auto outcome = call().wait(); !outcome) run.fail(outcome.error().message());
  });
}

/// `call(in, out)` gets views of `Pixel`, whose channels are `Lane`s, and gives a future.
template <class Lane, class Pixel = Lane, class Call>
perf::image_case on_images(shape from, shape to, Call call, vl::storage kind = vl::storage::buffer) {
  return [=](trial& run, const pixels& given) {
    std::vector<Pixel> host(std::max(from.height * from.width, to.height * to.width));
    Lane* const lanes = reinterpret_cast<Lane*>(host.data());
    std::transform(given.data(), given.data() + from.values(), lanes, [](float x) { return static_cast<Lane>(x); });
    const auto used = std::span(host).first(from.height * from.width);
    vl::image2d<Pixel> in(used, {.width = from.width, .height = from.height}, kind);
    vl::image2d<Pixel> out({.width = to.width, .height = to.height}, kind);
    time_call(run, [&] { return call(in.view(), out.view()); });
    vl::copy(out, host);
    return pixels(lanes, lanes + to.values());
  };
}

template <class Lane, class Pixel = Lane>
own_case blur_case(const std::string& name, shape size, double sigma, const std::string& beside = {}) {
  const auto blur = [=](auto in, auto out) { return vl::gaussian_blur(in, out, sigma); };
  const bool rounds = std::is_integral_v<Lane>;
  return {name, 2 * size.values() * sizeof(Lane), on_images<Lane, Pixel>(size, size, blur),
          at_places(perf::blurred(sigma), size, size, rounds ? 0.501 : 0.01, rounds ? 2 : 0.01, sigma > 10 ? 8 : 2000),
          beside};
}

/// The cases that have a peer for floats and for bytes.
template <class T>
void add_filters(std::vector<own_case>& all, std::size_t side, const std::string& kind) {
  const shape square{side, side};
  const shape smaller{perf::smaller_side(side), perf::smaller_side(side)};
  const double rounding = std::is_integral_v<T> ? 0.501 : 0.001;
  const auto add = [&](const std::string& name, shape from, shape to, auto call, const perf::answer& expected,
                       double tolerance = 0, double peers_tolerance = 0) {
    all.push_back({name + kind, (from.values() + to.values()) * sizeof(T), on_images<T>(from, to, call),
                   at_places(expected, from, to, tolerance, peers_tolerance)});
  };
  add("transpose", square, square, vl::transpose, [](auto& in, long y, long x, long) { return in(x, y); });
  all.push_back(blur_case<T>("gaussian_blur" + kind, square, perf::blur_sigma));
  for (const int radius : {1, 2}) {
    add(
        radius == 1 ? "median 3 x 3" : "median 5 x 5", square, square,
        [=](auto in, auto out) { return vl::median_filter(in, out, radius); }, perf::median_within(radius));
  }
  const auto erode = [](auto in, auto out) { return vl::minimum_filter(in, out, 1); };
  add("erosion 3 x 3", square, square, erode, perf::least_within(1));
  const auto resize = [](auto in, auto out) { return vl::resize(in, out, vl::filter::linear); };
  add("resize up", smaller, square, resize, perf::resized_to(side), rounding, 2);
  add("resize down", square, smaller, resize, perf::resized_to(smaller.width), rounding, 2);
  const auto rotate = [factors = perf::rotation(side)](auto in, auto out) {
    return vl::tabulate(out, [&](auto p) {
      const auto source = [&](const std::array<double, 3>& by) {
        return static_cast<float>(by[0]) * vl::cast<float>(p.x) + static_cast<float>(by[1]) * vl::cast<float>(p.y) +
               static_cast<float>(by[2]);
      };
      const auto value =
          vl::sample(in, vl::filter::linear, vl::border::constant(0), source(factors[1]), source(factors[0]));
      return std::is_integral_v<T> ? value + 0.5F : value;
    });
  };
  // Positions are `float`s here, and thirty-seconds of a pixel in OpenCV.
  add("rotation", square, square, rotate, perf::rotated, rounding + static_cast<double>(side) * 1e-4, 12);
}

/// Says how the regions differ from those of the input, however they are numbered.
std::string other_regions(const pixels& given, const pixels& result, std::size_t side) {
  const std::vector<std::int32_t> expected = perf::labelled(given, side);
  pixels numbers(1, -1);
  for (std::size_t at = 0; at < given.size(); ++at) {
    const auto region = static_cast<std::size_t>(expected[at]);
    if (region == numbers.size()) numbers.push_back(result[at]);
    if (region != 0 && numbers[region] != result[at]) return "a region has two numbers";
  }
  std::ranges::sort(numbers);
  return std::ranges::adjacent_find(numbers) != numbers.end() ? "two regions have one number" : "";
}

template <class T>
own_case label_case(const std::string& name, std::size_t side, decltype(own_case::pattern) pattern,
                    const std::string& beside = {}) {
  // A float cannot hold every label, so these are checked here.
  const auto run_case = [=](trial& run, const pixels& given) {
    const vl::image2d<T> in(given, {.width = side, .height = side});
    vl::image2d<std::int32_t> out(in.extents());
    time_call(run, [&] { return vl::label(in, out); });
    std::vector<std::int32_t> labels(given.size());
    vl::copy(out, labels);
    if (labels != perf::labelled(given, side)) run.fail("the labels are wrong");
    return pixels();
  };
  const auto check = [=](const pixels& given, const pixels& result, bool is_peers) {
    return is_peers ? other_regions(given, result, side) : "";
  };
  return {name, side * side * (sizeof(T) + 4), run_case, check, beside, pattern};
}

float noise_at(std::size_t index) {
  const std::uint64_t mixed = (index + 1) * 0x9E3779B97F4A7C15U;
  return static_cast<float>((mixed ^ mixed >> 29U) * 0xBF58476D1CE4E5B9U >> 56U);
}

void add_labels(std::vector<own_case>& all, std::size_t side) {
  const auto blobs = [cell = static_cast<float>(side) / 4](std::size_t y, std::size_t x) {
    const auto from_middle = [&](std::size_t at) {
      return static_cast<float>(at) / cell - std::floor(static_cast<float>(at) / cell) - 0.5F;
    };
    return from_middle(y) * from_middle(y) + from_middle(x) * from_middle(x) < 0.16F ? 1.0F : 0.0F;
  };
  const auto noise = [=](std::size_t y, std::size_t x) { return noise_at(y * side + x) < 128 ? 1.0F : 0.0F; };
  const auto spiral = [=](std::size_t y, std::size_t x) {
    const std::size_t ring = std::min({y, x, side - 1 - y, side - 1 - x});
    return (ring % 2 == 0) != (x == ring && y == ring + 1) ? 1.0F : 0.0F;
  };
  const auto chequerboard = [](std::size_t y, std::size_t x) { return static_cast<float>((x + y) % 2); };
  const std::string first = "label blobs, bytes";
  all.push_back(label_case<float>("label blobs", side, blobs));
  all.push_back(label_case<std::uint8_t>(first, side, blobs));
  all.push_back(label_case<std::uint8_t>("label noise, bytes", side, noise, first));
  all.push_back(label_case<std::uint8_t>("label spiral, bytes", side, spiral, first));
  all.push_back(label_case<std::uint8_t>("label chequerboard, bytes", side, chequerboard, first));
}

/// Shapes, radii and kinds of pixel that should take no longer than their like.
void add_cliffs(std::vector<own_case>& all, std::size_t side) {
  using byte = std::uint8_t;
  const std::string four = "gaussian_blur, uchar4";
  all.push_back(blur_case<byte, vl::uchar4>(four, {side / 2, side / 2, 4}, perf::blur_sigma));
  all.push_back(blur_case<byte, std::array<byte, 3>>("gaussian_blur, as many bytes of RGB", {side / 2, side * 2 / 3, 3},
                                                     perf::blur_sigma, four));
  const std::string square = "blur 1000 x 1000";
  for (const std::size_t width : {1000, 1, 2, 8, 32, 64, 100, 31'250, 125'000, 500'000, 1'000'000}) {
    const shape size{1'000'000 / width, width};
    all.push_back(blur_case<float>("blur " + std::to_string(size.height) + " x " + std::to_string(width), size,
                                   perf::blur_sigma, width != 1000 ? square : ""));
  }
  const std::string filling = square + ", sigma 250";
  all.push_back(blur_case<float>(filling, {1000, 1000}, 250));
  all.push_back(blur_case<float>(square + ", sigma 250000", {1000, 1000}, 250'000, filling));
  for (const int radius : {4, 16, 64, 256, 1024, 4096}) {
    const shape size{side, side};
    const auto erode = [=](auto in, auto out) { return vl::minimum_filter(in, out, radius); };
    // Noise would give 0 everywhere.
    const auto slopes = [=](std::size_t y, std::size_t x) {
      return noise_at(y * side + x) + static_cast<float>(y + side - x) * 16;
    };
    all.push_back({"erosion, radius " + std::to_string(radius), 8 * size.values(), on_images<float>(size, size, erode),
                   at_places(perf::least_within(radius), size, size, 0, 0, radius > 64 ? 2 : 200), "erosion 3 x 3",
                   slopes});
  }
}

/// On a cube with twice the pixels of the square, of 512 for 8192, whose input repeats the square's.
own_case seven_points(std::size_t square_side) {
  const auto side = static_cast<std::size_t>(std::cbrt(static_cast<double>(2 * square_side * square_side)) + 0.01);
  const auto diffused = [](auto w) {
    return 0.4F * w(0, 0, 0) + 0.1F * (w(-1, 0, 0) + w(1, 0, 0) + w(0, -1, 0) + w(0, 1, 0) + w(0, 0, -1) + w(0, 0, 1));
  };
  const auto run_case = [=](trial& run, const pixels& given) {
    const vl::vector<float> square(given);
    vl::image3d<float> in({.width = side, .height = side, .depth = side});
    vl::image3d<float> out(in.extents());
    vl::copy_n(square.view().broadcast(0, 2).begin(), in.size(), in.begin());
    time_call(run, [&] { return vl::stencil(in, out, 1, diffused); });
    pixels result(out.size());
    vl::copy(out, result);
    return result;
  };
  const auto expected = [=, n = static_cast<long>(side)](const host_image& in, long row, long x, long) {
    const auto within = [&](long index) { return std::clamp(index, 0L, n - 1); };
    return diffused([&](long dz, long dy, long dx) {
      const long index = (within(row / n + dz) * n + within(row % n + dy)) * n + within(x + dx);
      return in.values[static_cast<std::size_t>(index) % in.values.size()];
    });
  };
  const shape rows{side * side, side};
  return {"stencil, 7 points, side " + std::to_string(side), 8 * rows.values(), run_case,
          at_places(expected, rows, rows, 0.001)};
}

std::vector<own_case> own_cases(std::size_t side) {
  std::vector<own_case> all;
  const shape square{side, side};
  const auto add = [&](const char* name, shape to, auto call, const perf::answer& expected, double tolerance = 0) {
    all.push_back({name, 4 * (square.values() + to.values()), on_images<float>(square, to, call),
                   at_places(expected, square, to, tolerance, tolerance, to.values() == 1 ? 0 : 2000)});
  };
  const auto inner = [side](auto image) { return image.sub(1, 1, side - 2); };
  const auto is_inner = [side](long x) { return x > 0 && x + 1 < static_cast<long>(side); };
  add("copy", square, vl::copy, [](auto& in, long y, long x, long) { return in(y, x); });
  add(
      "transform", square, [](auto in, auto out) { return vl::transform(in, out, _1 * 2); },
      [](auto& in, long y, long x, long) { return 2 * in(y, x); });
  add(
      "transform, sub-view", square, [=](auto in, auto out) { return vl::transform(inner(in), inner(out), _1 * 2); },
      [=](auto& in, long y, long x, long) { return is_inner(x) ? 2 * in(y, x) : 0; });

  const auto own = [](long at, auto&) { return std::pair(at, at + 1); };
  const auto through = [](long at, auto&) { return std::pair(0L, at + 1); };
  const auto whole = [](long, auto& in) { return std::pair(0L, in.width); };
  const auto but_ends = [](long, auto& in) { return std::pair(1L, in.width - 1); };
  for (const bool is_part : {false, true}) {
    const auto run_case = [=](trial& run, const pixels& given) {
      vl::image2d<float> in(given, {.width = side, .height = side});
      const auto sum = [&] { return vl::reduce(is_part ? inner(in.view()) : in.view()); };
      time_call(run, sum);
      return pixels{sum().get().value_or(0)};
    };
    all.push_back({is_part ? "reduce, sub-view" : "reduce", 4 * square.values(), run_case,
                   at_places(is_part ? perf::sum_of_box(whole, but_ends) : perf::sum_of_box(whole, whole), square,
                             {1, 1}, 0, 0, 0)});
  }
  const auto reduce = [](int axis) {
    return [=](auto in, auto out) { return vl::reduce_axis(in, axis, out.slice(axis, 0)); };
  };
  const auto scan = [](int axis) { return [=](auto in, auto out) { return vl::inclusive_scan_axis(in, axis, out); }; };
  add("reduce_axis 0", {1, side}, reduce(0), perf::sum_of_box(whole, own));
  add("reduce_axis 1", {side, 1}, reduce(1), perf::sum_of_box(own, whole));
  add("inclusive_scan_axis 0", square, scan(0), perf::sum_of_box(through, own));
  add("inclusive_scan_axis 1", square, scan(1), perf::sum_of_box(own, through));
  const auto convolve = [weights = perf::convolution_weights()](auto in, auto out) {
    return vl::convolve(in, out, vl::make_view(weights, 5, 5));
  };
  add("convolve 5 x 5", square, convolve, perf::convolved, 0.01);
  all.push_back(seven_points(side));
  add_filters<float>(all, side, "");
  add_filters<std::uint8_t>(all, side, ", bytes");
  add_labels(all, side);
  add_cliffs(all, side);
  own_case objects = blur_case<float>("gaussian_blur, image objects", square, perf::blur_sigma, "gaussian_blur");
  const auto blur = [](auto in, auto out) { return vl::gaussian_blur(in, out, perf::blur_sigma); };
  objects.run = on_images<float>(square, square, blur, vl::storage::image);
  all.push_back(objects);
  return all;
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

pixels input_of(const own_case& each, std::size_t side) {
  pixels input(side * side);
  for (std::size_t y = 0; y < side; ++y) {
    for (std::size_t x = 0; x < side; ++x) input[y * side + x] = each.pattern(y, x);
  }
  return input;
}

}  // namespace

int main(int argc, char** argv) {
  const vl::device device = vl::default_queue().device();
  const std::size_t side = argc > 1 ? std::strtoul(argv[1], nullptr, 10) : device.is_cpu() ? 4096 : 8192;
  if (side < 1000 || side > 16384) return std::fputs("usage: images [SIDE from 1000 to 16384 [PATTERN]]\n", stderr), 2;
  pixels noise(side * side);
  for (std::size_t i = 0; i < noise.size(); ++i) noise[i] = noise_at(i);

  const auto [peer_name, peer] = peer_of(device);
  std::printf("%s, %zu x %zu\n%-36s %9s %8s %9s %6s\n", device.name().c_str(), side, side, "", "ms", "of copy",
              peer_name, "ratio");
  std::map<std::string, double> seconds;
  bool all_well = true;
  for (const own_case& each : own_cases(side)) {
    if (!seconds.empty() && argc > 2 && !std::regex_search(each.name, std::regex(argv[2]))) continue;
    const pixels special = each.pattern ? input_of(each, side) : pixels();
    const pixels& input = each.pattern ? special : noise;
    trial own(side, true);
    own.fail(each.check(input, each.run(own, input), false));
    seconds[each.name] = own.seconds();
    const double share = static_cast<double>(each.bytes) / static_cast<double>(8 * side * side);
    std::printf("%-36s %9.3f %7.0f%%", each.name.c_str(), 1e3 * own.seconds(),
                100 * share * seconds["copy"] / own.seconds());
    if (const auto found = peer.find(each.name); found != peer.end()) {
      trial other(side, true);
      other.fail(each.check(input, found->second(other, input), true));
      if (!other.failure().empty()) own.fail(peer_name + (": " + other.failure()));
      std::printf(" %9.3f %6.2f", 1e3 * other.seconds(), other.seconds() / own.seconds());
    }
    if (const auto like = seconds.find(each.beside); like != seconds.end())
      std::printf("  %.2f times as long as %s", own.seconds() / like->second, each.beside.c_str());
    std::printf(" %s\n", own.failure().c_str());
    std::fflush(stdout);
    all_well = all_well && own.failure().empty();
  }
  return all_well ? 0 : 1;
}
