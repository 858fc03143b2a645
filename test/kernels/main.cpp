// Tours the kernels that a kind of device would get, on the real device, and fails unless all of them ran.
// Usage: kernel_tour small-gpu|small-cpu|amd|amd-last-resort|nvidia [--gtest_filter=...]
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/coverage.hpp"
#include "kernels/tour.hpp"
#include "kernels/whole_buffers.hpp"
#include "primitive/tuning_table.hpp"
#include "support/pose.hpp"
#include "support/support.hpp"

namespace volley::test {
namespace {

/// While it lives, each kernel has the shape for the largest inputs, as changed by `adjust`.
class retuned {
 public:
  explicit retuned(void (*adjust)(detail::tuning&)) {
    std::ranges::copy_if(detail::tuning_table(), std::back_inserter(rows_),
                         [](const detail::tuning& row) { return row.max_elements == detail::unbounded; });
    std::ranges::for_each(rows_, adjust);
    detail::override_tuning(rows_);
  }
  retuned(const retuned&) = delete;
  retuned& operator=(const retuned&) = delete;
  ~retuned() { detail::override_tuning({}); }

 private:
  std::vector<detail::tuning> rows_;
};

/// So that a small input makes several groups, each with several tiles.
void use_few_groups(detail::tuning& row) { row.best.per_unit = std::min<std::size_t>(row.best.per_unit, 1); }

void use_small_tiles(detail::tuning& row) {
  use_few_groups(row);
  row.best.items = std::min<std::size_t>(row.best.items, row.kernels == detail::family::cpu ? 256 : 5);
}

struct itinerary {
  std::string_view name;
  device_limits device;
  void (*adjust)(detail::tuning&);
  std::size_t elements;
  const char* kind;  ///< How the names of the files that are to run start.
  /// A file that is only planned for a device's first family of kernels, and so never after a refusal.
  const char* passed_over = "";
};

constexpr device_limits small_gpu{.largest_group = 64, .compute_units = 3};
constexpr device_limits small_cpu{.kind = CL_DEVICE_TYPE_CPU, .largest_group = 1, .compute_units = 3};
constexpr device_limits amd_gpu{.largest_group = 256, .local_bytes = 64 << 10, .compute_units = 3};
constexpr device_limits large_gpu{.largest_group = 1024, .local_bytes = 64 << 10, .compute_units = 3};

constexpr itinerary itineraries[] = {
    {"small-gpu", small_gpu, use_small_tiles, 1301, "gpu"},
    {"small-cpu", small_cpu, use_small_tiles, 1801, "cpu"},
    {"amd", amd_gpu, use_few_groups, 30'011, "gpu"},
    {"amd-last-resort", amd_gpu, use_few_groups, 70'001, "cpu", "reduce_runs/cpu.cl"},
    {"nvidia", large_gpu, use_few_groups, 30'011, "gpu", "reduce_runs/gpu_spans.cl"},
};

int run_tour(const itinerary& way) {
  const device_pose pose(way.device);
  // NVIDIA's programs are dumped and then refused, so that the portable ones run.
  std::optional<nvidia_pose> maker;
  if (way.name == "nvidia") maker.emplace();
  const retuned shapes(way.adjust);
  const hook<clBuildProgram> refusal([&](const auto& next, cl_program program, auto... rest) {
    const bool has_groups = source_of(program).find("#define GROUP 1\n") == std::string::npos;
    return has_groups && way.name == "amd-last-resort" ? CL_OUT_OF_RESOURCES : next(program, rest...);
  });
  const whole_buffers for_oclgrind;
  const kernel_coverage coverage;
  tour_size = way.elements;
  std::cout << "Device: " << default_queue().device().name() << '\n';
  const int status = RUN_ALL_TESTS();
  std::vector<std::string> missed = coverage.missed(way.kind);
  std::erase(missed, way.passed_over);
  for (const std::string& each : missed) std::cout << "Never ran: " << each << '\n';
  return missed.empty() ? status : EXIT_FAILURE;
}

}  // namespace
}  // namespace volley::test

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  for (const auto& way : vl::test::itineraries) {
    if (argc == 2 && way.name == argv[1]) return vl::test::run_tour(way);
  }
  std::cerr << "Usage: kernel_tour small-gpu|small-cpu|amd|amd-last-resort|nvidia\n";
  return EXIT_FAILURE;
}
