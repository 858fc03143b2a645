// Sweeps the shapes of Volley's kernels on the default device and prints the fastest, as rows for
// src/primitive/NAME/tuning.hpp.
#include <getopt.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <vector>
#include <volley/volley.hpp>

#include "core/context_state.hpp"
#include "harness.hpp"
#include "primitive/tuning_table.hpp"
#include "workload.hpp"

namespace perf {
namespace {

namespace vl = volley;
using vl::_1;
using vl::detail::family;
using vl::detail::shape;
using vl::detail::tuning;

/// One call on data of one size.
struct job {
  std::function<void()> restore;
  /// Waits, and gives the report. A failure counts as a fallback.
  std::function<vl::call_report()> call;
  std::function<std::uint64_t()> digest;
};

struct sweep {
  std::string name;
  /// The first of these that the device's family has rows for is swept.
  std::vector<std::string_view> kernels;
  std::size_t element_bytes;
  std::function<job(std::size_t)> prepare;
};

/// `run(in, out)` gets random or sorted elements, and an output that starts as a copy of them.
template <class T>
sweep sweep_of(const std::string& name, std::vector<std::string_view> kernels, bool sorts, auto run) {
  const auto prepare = [=](std::size_t size) -> job {
    const auto indices = vl::views::iota(std::uint32_t{0}, static_cast<std::uint32_t>(size));
    const auto in = std::make_shared<vl::vector<T>>(vl::views::transform(indices, random_key{}));
    if (name == "merge") {
      vl::sort(in->begin(), in->begin() + static_cast<std::ptrdiff_t>(size / 2));
      vl::sort(in->begin() + static_cast<std::ptrdiff_t>(size / 2), in->end());
    }
    const auto out = std::make_shared<vl::vector<T>>(in->clone());
    const auto term = [](auto value, auto index) { return digest_term{}(vl::cast<std::uint64_t>(value), index); };
    return {[=] { static_cast<void>(sorts && vl::copy(*in, *out).wait()); },
            [=] {
              const auto done = run(*in, *out);
              return done.wait() ? done.report() : vl::call_report{"", true};
            },
            [=] {
              const auto sum = vl::transform_reduce(*out, indices, std::uint64_t{0}, std::plus<>{}, term);
              vl::copy(*in, *out);
              return sum.get().value();
            }};
  };
  return {name + "/" + std::to_string(sizeof(T)), std::move(kernels), sizeof(T), prepare};
}

template <class T>
void add_sweeps(std::vector<sweep>& all) {
  const auto add = [&](const char* name, std::vector<std::string_view> kernels, bool sorts, auto run) {
    all.push_back(sweep_of<T>(name, std::move(kernels), sorts, run));
  };
  add("map", {"map"}, false, [](auto& in, auto& out) { return vl::transform(in, out, scale_and_shift{}); });
  add("reduce", {"reduce"}, false, [](auto& in, auto& out) { return vl::write(out.begin(), vl::reduce(in)); });
  add("scan", {"scan", "scan_spans"}, false, [](auto& in, auto& out) { return vl::inclusive_scan(in, out); });
  add("select", {"select", "select_spans"}, false, [](auto& in, auto& out) { return vl::copy_if(in, out, is_odd{}); });
  const auto runs = [](auto& in, auto& out) {
    return vl::reduce_by_key(vl::views::transform(in, vl::cast<T>((_1 & 31U) == 0U)), in, vl::discard, out);
  };
  // Its rows are by the size of a key and a value together.
  all.push_back(sweep_of<T>("runs", {"reduce runs", "scan_spans"}, false, runs));
  all.back().element_bytes = 2 * sizeof(T);
  add("merge", {"merge"}, false, [](auto& in, auto& out) {
    const auto middle = in.begin() + static_cast<std::ptrdiff_t>(in.size() / 2);
    return vl::merge(in.begin(), middle, middle, in.end(), out);
  });
  add("merge_sort", {"merge sort"}, true, [](auto&, auto& out) { return vl::sort(out, masked_less{}); });
  add("radix_sort", {"radix sweep", "radix passes", "radix sort"}, true,
      [](auto&, auto& out) { return vl::sort(out); });
}

/// Shapes around the table's.
std::vector<shape> candidates(const shape& given) {
  std::set<std::tuple<std::size_t, std::size_t, std::size_t>> found;
  const std::vector<std::size_t> groups =
      given.group == 1 ? std::vector{given.group} : std::vector{given.group / 2, given.group, given.group * 2};
  for (const std::size_t group : groups) {
    for (const double scale : {0.5, 0.7, 1.0, 1.4, 2.0}) {
      found.emplace(
          group,
          std::max(static_cast<std::size_t>(std::lround(static_cast<double>(given.items) * scale)), std::size_t{1}),
          given.per_unit);
    }
  }
  for (const std::size_t per_unit :
       {(given.per_unit + 1) / 2, given.per_unit * 4 / 3, given.per_unit * 2, given.per_unit * 4}) {
    found.emplace(given.group, given.items, per_unit);
  }
  std::vector<shape> shapes;
  for (const auto& [group, items, per_unit] : found) shapes.push_back({group, items, per_unit});
  return shapes;
}

void print_row(const tuning& row, int log2_size, const char* note, double seconds) {
  std::printf("{\"%s\", %s, %zu, 1 << %d, {%zu, %zu, %zu}},  // %s %.4f ms\n", std::string(row.kernel).c_str(),
              name_of(row.kernels), row.element_bytes, log2_size, row.best.group, row.best.items, row.best.per_unit,
              note, seconds * 1e3);
  std::fflush(stdout);
}

/// Gives whether every shape that ran had the result of the table's own.
bool run_sweep(const sweep& what, int log2_size, bool prints_all) {
  const auto& context = *vl::detail::inside::state(vl::default_queue().context());
  const auto table = vl::detail::tuning_table();
  const auto kernel = std::ranges::find_if(what.kernels, [&](std::string_view name) {
    return std::ranges::any_of(
        table, [&](const tuning& row) { return row.kernel == name && row.kernels == context.first_family; });
  });
  const std::size_t size = std::size_t{1} << log2_size;
  const job work = what.prepare(size);
  work.call();
  const std::uint64_t expected = work.digest();
  std::vector<tuning> rows;
  std::ranges::copy_if(table, std::back_inserter(rows), [&](const tuning& row) { return row.kernel == *kernel; });
  const shape given = tuned_shape(rows, context.first_family, context.driver->device(), what.element_bytes, size, 0);

  tuning best{*kernel, context.first_family, what.element_bytes, size, given};
  double best_seconds = 0;
  bool all_right = true;
  for (const shape& form : candidates(given)) {
    const std::array<tuning, 1> row{{{*kernel, context.first_family, what.element_bytes, size, form}}};
    override_tuning(row);
    trial timing(size, !work.call().fell_back);
    timing.time([&] { work.call(); }, work.restore);
    vl::detail::override_tuning({});
    const bool is_right = work.digest() == expected;
    all_right = all_right && is_right;
    if (prints_all || !is_right) print_row(row[0], log2_size, is_right ? "tried:" : "WRONG RESULT:", timing.seconds());
    if (is_right && timing.seconds() > 0 && (best_seconds == 0 || timing.seconds() < best_seconds)) {
      best = row[0];
      best_seconds = timing.seconds();
    }
  }
  print_row(best, log2_size, (what.name + ":").c_str(), best_seconds);
  return all_right;
}

}  // namespace
}  // namespace perf

int main(int argc, char** argv) {
  constexpr std::array<option, 3> options{
      {{"size", required_argument, nullptr, 's'}, {"all", no_argument, nullptr, 'a'}, {}}};
  std::vector<int> log2_sizes;
  bool prints_all = false;
  for (int flag = 0; (flag = getopt_long(argc, argv, "", options.data(), nullptr)) != -1;) {
    prints_all = prints_all || flag == 'a';
    if (flag == 's') log2_sizes.push_back(static_cast<int>(std::strtol(optarg, nullptr, 10)));
    if (flag == '?' || (flag == 's' && (log2_sizes.back() < 1 || log2_sizes.back() > 31))) {
      std::fputs(
          "usage: tune [--size LOG2_ELEMENTS]... [--all] [NAME]...\n"
          "Sizes are from 1 to 31. A name is the start of one such as scan/4: a primitive and its element size.\n",
          stderr);
      return 2;
    }
  }
  const volley::command_queue queue = volley::default_queue();
  if (queue.error()) {
    std::fprintf(stderr, "%s\n", queue.error().message().c_str());
    return 1;
  }
  if (log2_sizes.empty()) log2_sizes = queue.device().is_gpu() ? std::vector{16, 24, 28} : std::vector{24};

  std::vector<perf::sweep> sweeps;
  perf::add_sweeps<std::uint8_t>(sweeps);
  perf::add_sweeps<std::uint32_t>(sweeps);
  perf::add_sweeps<std::uint64_t>(sweeps);
  std::printf("// %s\n", queue.device().name().c_str());
  bool all_right = true;
  for (const perf::sweep& what : sweeps) {
    if (optind < argc &&
        std::none_of(argv + optind, argv + argc, [&](const char* name) { return what.name.starts_with(name); }))
      continue;
    for (const int log2_size : log2_sizes) all_right = perf::run_sweep(what, log2_size, prints_all) && all_right;
  }
  return all_right ? 0 : 1;
}
