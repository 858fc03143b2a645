// Traced loops beside the same kernels written by hand in OpenCL C, and a filtered reduction beside a plain one.
// Usage: statements [LOG2_SIZE]
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <limits>
#include <volley/volley.hpp>

#include "../example/mandelbrot.hpp"
#include "../example/particles.hpp"
#include "harness.hpp"

namespace {

namespace vl = volley;
using vl::_1;
using vl::_2;

constexpr const char* by_hand = R"(
kernel void mandelbrot(global int* out, int side, int limit, float pitch) {
  const int i = get_global_id(0);
  const float2 c = (float2)(i % side * pitch - 2.25f, i / side * pitch - 1.5f);
  float2 z = c;
  int turns = 0;
  for (; turns < limit && z.x * z.x + z.y * z.y < 4.0f; ++turns) z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
  out[i] = turns;
}

kernel void particles(const global float4* all, const global int* starts, global float4* out, int side, float dt) {
  const float2 place = all[get_global_id(0)].xy;
  float2 speed = all[get_global_id(0)].zw;
  const int2 cell = convert_int2(place);
  const int left = max(cell.x - 1, 0), right = min(cell.x + 2, side);
  for (int row = max(cell.y - 1, 0); row < min(cell.y + 2, side); ++row) {
    for (int other = starts[row * side + left], end = starts[row * side + right]; other < end; ++other) {
      const float2 apart = place - all[other].xy;
      const float closeness = 1.0f - dot(apart, apart);
      if (closeness > 0.0f) speed += apart * (closeness * dt);
    }
  }
  out[get_global_id(0)] = (float4)(clamp(place + speed * dt, 0.0f, side - 0.5f), speed);
}

kernel void product(const global int* start, const global int* column, const global float* a, const global float* x,
                    global float* y) {
  const int i = get_global_id(0);
  float sum = 0;
  for (int j = start[i], end = start[i + 1]; j < end; ++j) sum += a[j] * x[column[j]];
  y[i] = sum;
})";

vl::grid grid_for(std::size_t size) { return vl::grid(size).in_groups_of(std::min<std::size_t>(size, 128)); }

double seconds_of(const std::function<void()>& call) {
  perf::trial run(0, true);
  run.time([&] {
    call();
    vl::default_queue().finish();
  });
  return run.seconds();
}

/// The two take turns, and each keeps its best median. `agrees` compares their results.
bool compare(const char* name, const std::function<void()>& ours, const std::function<void()>& peer,
             const std::function<bool()>& agrees) {
  double our_time = std::numeric_limits<double>::max();
  double peer_time = our_time;
  for (int round = 0; round < 3; ++round) {
    our_time = std::min(our_time, seconds_of(ours));
    peer_time = std::min(peer_time, seconds_of(peer));
  }
  const bool is_right = agrees();
  std::printf("%-16s %10.1f %10.1f %7.2f%s\n", name, our_time * 1e6, peer_time * 1e6, our_time / peer_time,
              is_right ? "" : " (WRONG RESULT)");
  return is_right;
}

/// Whether at most one element in 200 is further off than rounding would explain in most.
bool are_close(const auto& ours, const auto& theirs) {
  const auto far = vl::count_if(vl::views::zip(ours, theirs), !(vl::abs(_1 - _2) <= 1e-3F)).get();
  return far && *far <= ours.size() / 200;
}

bool time_mandelbrot(int side) {
  constexpr int limit = 256;
  const auto pixels = vl::views::iota(0, side * side);
  vl::vector<int> ours(pixels.size());
  vl::vector<int> theirs(pixels.size());
  const vl::kernel code(by_hand, "mandelbrot");
  return compare(
      "Mandelbrot", [&] { vl::transform(pixels, ours, escape_time(side, limit)); },
      [&] { vl::launch(code, grid_for(pixels.size()), vl::out(theirs), side, limit, 3.0F / static_cast<float>(side)); },
      [&] { return are_close(ours, theirs); });
}

bool time_particles(std::size_t size, int side) {
  vl::default_random_engine engine(1);
  const vl::uniform_real_distribution<float> anywhere(0, static_cast<float>(side) - 1);
  const auto places =
      vl::views::zip(vl::views::random(anywhere, engine, size), vl::views::random(anywhere, engine, size));
  vl::vector<particle> all(places |
                           vl::views::transform(vl::make<particle>(vl::make<vl::float2>(_1, _2), vl::float2{})));
  vl::vector<int> cells(all | vl::views::transform(cell_of(side)));
  vl::vector<int> starts(static_cast<std::size_t>(side * side + 1));
  vl::sort_by_key(cells, all);
  vl::lower_bound(cells, vl::views::iota(0, side * side + 1), starts);
  vl::vector<particle> ours(size);
  vl::vector<particle> theirs(size);
  const vl::kernel code(by_hand, "particles");
  const auto push = vl::views::transform(_1[&particle::speed][0] * 100);
  return compare(
      "particles", [&, step = stepped(all.view(), starts.view(), side)] { vl::transform(all, ours, step); },
      [&] { vl::launch(code, grid_for(size), vl::in(all), vl::in(starts), vl::out(theirs), side, time_step); },
      [&] { return are_close(ours | push, theirs | push); });
}

/// Rows of five to nine entries, near the diagonal.
bool time_product(int size) {
  const auto rows = vl::views::iota(0, size);
  vl::vector<int> starts(rows.size() + 1);
  vl::inclusive_scan(rows | vl::views::transform(5 + _1 % 5), starts.begin() + 1);
  const auto entries = vl::views::iota(0, 7 * size);
  const vl::vector<int> columns(entries | vl::views::transform((_1 / 7 + _1 % 7 * 61) % size));
  const vl::vector<float> values(entries | vl::views::transform(_1 % 13));
  const vl::vector<float> in(rows | vl::views::transform(_1 % 17));
  vl::vector<float> ours(rows.size());
  vl::vector<float> theirs(rows.size());
  const auto row = [start = starts.view(), column = columns.view(), a = values.view(), x = in.view()](auto i) {
    vl::expr<float> sum = 0.0F;
    vl::for_(start[i], start[i + 1], [&](auto j) { sum += a[j] * x[column[j]]; });
    return sum;
  };
  const vl::kernel code(by_hand, "product");
  return compare(
      "CSR product", [&] { vl::transform(rows, ours, row); },
      [&] {
        vl::launch(code, grid_for(rows.size()), vl::in(starts), vl::in(columns), vl::in(values), vl::in(in),
                   vl::out(theirs));
      },
      [&] { return are_close(ours, theirs); });
}

bool time_filter(int size) {
  const vl::vector<int> v(vl::views::iota(0, size) | vl::views::transform(_1 % 4 - 1));
  vl::future<int> kept;
  vl::future<int> all;
  return compare(
      "filtered reduce", [&] { kept = vl::reduce(v | vl::views::filter(_1 > 0)); }, [&] { all = vl::reduce(v); },
      [&] { return kept.get() == size / 4 * 3 && all.get() == size / 2; });
}

}  // namespace

int main(int argc, char** argv) {
  const long bits = argc > 1 ? std::strtol(argv[1], nullptr, 10) : 20;
  if (bits < 4 || bits > 26) {
    std::fputs("usage: statements [LOG2_SIZE], which is from 4 to 26\n", stderr);
    return 2;
  }
  const int side = 1 << bits / 2;
  std::printf("%s\n%-16s %10s %10s %7s\n", vl::default_queue().device().name().c_str(), "microseconds", "Volley",
              "peer", "ratio");
  const bool results[] = {time_mandelbrot(side), time_particles(std::size_t{1} << bits, side / 2),
                          time_product(1 << bits), time_filter(1 << (bits + 4))};
  return std::ranges::count(results, false) == 0 ? 0 : 1;
}
