// Times the algorithms that are meant to cost what a primitive does, or a fraction of it, beside that primitive.
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <volley/volley.hpp>

#include "harness.hpp"
#include "workload.hpp"

namespace vl = volley;
using vl::_1;

namespace {

double milliseconds(const auto& call) {
  perf::trial run(0, true);
  run.time([&] {
    if (const vl::result<void> outcome = call().wait(); !outcome) {
      std::fprintf(stderr, "%s\n", outcome.error().message().c_str());
      std::exit(1);
    }
  });
  return run.seconds() * 1e3;
}

void show(const char* name, double time, double baseline) {
  std::printf("%-36s %9.3f ms %7.2f\n", name, time, time / baseline);
}

void time_searches(std::uint32_t size) {
  const vl::vector<std::uint32_t> rising(vl::views::iota(0U, size));
  const double pass = milliseconds([&] { return vl::reduce(rising); });
  show("reduce, 2^26", pass, pass);
  show("find, no match", milliseconds([&] { return vl::find(rising, size); }), pass);
  show("find, match at 1%", milliseconds([&] { return vl::find(rising, size / 100); }), pass);
  show("any_of, all match from 1% on", milliseconds([&] { return vl::any_of(rising, _1 >= size / 100); }), pass);
  show("is_sorted", milliseconds([&] { return vl::is_sorted(rising); }), pass);
  show("min_element", milliseconds([&] { return vl::min_element(rising); }), pass);
  show("minmax_element", milliseconds([&] { return vl::minmax_element(rising); }), pass);
  const auto tail = vl::subrange(rising.end() - 8, rising.end());
  show("search, match at the end", milliseconds([&] { return vl::search(rising, tail); }), pass);
}

void time_set_operations(std::uint32_t size) {
  const auto scrambled = [size](auto index) { return perf::random_key{}(index) % size; };
  vl::vector<std::uint32_t> left(vl::views::transform(vl::views::iota(0U, size / 2), scrambled));
  vl::vector<std::uint32_t> right(vl::views::transform(vl::views::iota(size / 2, size), scrambled));
  vl::vector<std::uint32_t> out(size);
  vl::sort(left);
  vl::sort(right);
  const double merge = milliseconds([&] { return vl::merge(left, right, out); });
  show("merge, 2^24", merge, merge);
  show("set_union", milliseconds([&] { return vl::set_union(left, right, out); }), merge);
  show("set_intersection", milliseconds([&] { return vl::set_intersection(left, right, out); }), merge);
  show("includes", milliseconds([&] { return vl::includes(left, right); }), merge);
}

void time_top_k_axis(std::uint32_t side) {
  const auto indices = vl::views::iota(0U, side * side);
  const vl::vector<float> random(vl::views::transform(indices, perf::random_key{}));
  const vl::vector<float> rising(indices);
  const double pass = milliseconds([&] { return vl::reduce(random); });
  show("reduce, 2^26 floats", pass, pass);
  const auto time = [&](const char* name, const auto& data, std::size_t rows, std::size_t axis, std::size_t k) {
    const auto matrix = vl::make_view(data, rows, data.size() / rows);
    vl::vector<float> out(matrix.extent(1 - axis) * k);
    vl::vector<int> positions(out.size());
    show(name, milliseconds([&] { return vl::top_k_axis(matrix, axis, out, positions); }), pass);
  };
  time("top_k_axis, 1 of each row", random, side, 1, 1);
  time("top_k_axis, 8 of each row", random, side, 1, 8);
  time("top_k_axis, 32 of each row", random, side, 1, 32);
  time("top_k_axis, 256 of each row", random, side, 1, 256);
  time("top_k_axis, 32 of each rising row", rising, side, 1, 32);
  time("top_k_axis, 8 of each column", random, side, 0, 8);
  time("top_k_axis, 32 of one long row", random, 1, 1, 32);
  time("top_k_axis, 4 of each row of 64", random, random.size() / 64, 1, 4);

  const vl::vector<vl::half> halves(vl::views::transform(random, _1 * 0x1p-32F));
  show("reduce, 2^26 halves", milliseconds([&] { return vl::reduce(halves); }), pass);
  time("top_k_axis, 8 of each row of halves", halves, side, 1, 8);
}

}  // namespace

int main() {
  std::printf("Device: %s\n", vl::default_queue().device().name().c_str());
  time_searches(1U << 26);
  time_set_operations(1U << 24);
  time_top_k_axis(1U << 13);
}
