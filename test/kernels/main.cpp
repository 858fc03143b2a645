// Tours the kernels that a kind of device would get, on the real device, and fails unless all of them ran.
// Usage: kernel_tour NAME [--gtest_filter=...]    doc/drivers.md has the names.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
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
  retuned(void (*adjust)(detail::tuning&), bool is_nvidia) {
    for (detail::tuning row : detail::tuning_table()) {
      if (row.max_elements != detail::unbounded || (row.kernels == detail::family::subgroup && !is_nvidia)) continue;
      rows_.push_back(row);
      // As in the library, other makers' sub-group kernels have the portable shapes.
      if (std::exchange(row.kernels, detail::family::subgroup) == detail::family::portable && !is_nvidia)
        rows_.push_back(row);
    }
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
  cl_uint amd_wavefront = 0;
  cl_uint nvidia_capability = 0;
};

constexpr device_limits small_gpu{.largest_group = 64, .compute_units = 3};
constexpr device_limits small_cpu{.kind = CL_DEVICE_TYPE_CPU, .largest_group = 1, .compute_units = 3};
constexpr device_limits amd_gpu{.largest_group = 256, .local_bytes = 64 << 10, .compute_units = 3};
constexpr device_limits large_gpu{.largest_group = 1024, .local_bytes = 64 << 10, .compute_units = 3};
constexpr device_limits own_gpu{
    .largest_group = 256, .local_bytes = 64 << 10, .compute_units = 3, .keeps_sub_groups = true};

constexpr itinerary itineraries[] = {
    {"small-gpu", small_gpu, use_small_tiles, 1301, "gpu"},
    {"small-cpu", small_cpu, use_small_tiles, 1801, "cpu"},
    {"sub-groups", own_gpu, use_few_groups, 30'011, "gpu"},
    {"amd-64", amd_gpu, use_few_groups, 30'011, "gpu", 64},
    {"amd-32", amd_gpu, use_few_groups, 30'011, "gpu", 32},
    {"amd-last-resort", amd_gpu, use_few_groups, 70'001, "cpu"},
    {"nvidia-9", large_gpu, use_few_groups, 30'011, "gpu", 0, 9},
    {"nvidia-7", large_gpu, use_few_groups, 30'011, "gpu", 0, 7},
};

int run_tour(const itinerary& way) {
  const device_pose pose(way.device);
  // Another maker's programs are dumped and then refused, so that the portable ones run.
  std::optional<amd_pose> amd;
  std::optional<nvidia_pose> nvidia;
  std::optional<fact_pose> intel;
  if (way.device.keeps_sub_groups) intel.emplace(CL_DEVICE_VENDOR_ID, cl_uint{0x8086});
  if (way.amd_wavefront != 0) amd.emplace(way.amd_wavefront);
  if (way.nvidia_capability != 0) nvidia.emplace(way.nvidia_capability);
  if (amd || nvidia || way.device.keeps_sub_groups) setenv("VOLLEY_KERNELS", "subgroup", 0);
  const retuned shapes(way.adjust, nvidia.has_value());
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
  // It is only planned for a device's first family of kernels, and so never after a refusal.
  if (way.name == "amd-last-resort") std::erase(missed, "reduce_runs/cpu.cl");
  for (const std::string& each : missed) std::cout << "Never ran: " << each << '\n';
  return missed.empty() ? status : EXIT_FAILURE;
}

}  // namespace
}  // namespace volley::test

int main(int argc, char** argv) {
  setenv("VOLLEY_TUNING", "off", 1);
  testing::InitGoogleTest(&argc, argv);
  for (const auto& way : vl::test::itineraries) {
    if (argc == 2 && way.name == argv[1]) return vl::test::run_tour(way);
  }
  std::cerr << "Usage: kernel_tour NAME, which is one of:";
  for (const auto& way : vl::test::itineraries) std::cerr << ' ' << way.name;
  std::cerr << '\n';
  return EXIT_FAILURE;
}
